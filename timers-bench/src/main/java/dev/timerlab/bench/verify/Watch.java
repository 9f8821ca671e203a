package dev.timerlab.bench.verify;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reports a call that never returns, because it spins, blocks or exits, and then ends the child JVM. It counts only the
 * time for which the queue's thread ran or chose to wait, so that a busy machine does not make a queue look stuck.
 */
final class Watch {
    private static final long MILLISECOND = 1_000_000;
    private static final long ROUND = 20 * MILLISECOND;
    private static final long CALL = 2_000 * MILLISECOND;
    private static final long HASTY_CALL = 150 * MILLISECOND;
    private static final long LONGEST_CALL = 10_000 * MILLISECOND;
    private static final long SCRIPT = 5_000 * MILLISECOND;

    /** A call may rebuild a large queue in quadratic time. */
    private static final long PER_PAIR_OF_TIMERS = 5;

    private record Run(Cursor cursor, boolean hasty) {}

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Thread player = Thread.currentThread();
    private final Consumer<Failure> report;
    private volatile @Nullable Run run;
    private long ran;
    private final AtomicLong waited = new AtomicLong();

    /** Watches the calling thread. */
    Watch(Consumer<Failure> report) {
        this.report = report;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> end(Rule.EXITS, "it called System.exit")));
        Thread thread = new Thread(this::patrol, "watch");
        thread.setDaemon(true);
        thread.start();
    }

    /** A hasty watch is for shrinking, where a wrong guess is found out by the final, patient run. */
    void follow(Cursor cursor, boolean hasty) {
        run = new Run(cursor, hasty);
    }

    void rest() {
        run = null;
    }

    private void patrol() {
        Cursor followed = null;
        long progress = 0;
        long scriptStart = 0;
        long callStart = 0;
        while (true) {
            LockSupport.parkNanos(ROUND);
            Run current = run;
            if (current == null) {
                continue;
            }
            Cursor cursor = current.cursor;
            countWaiting();
            long now = spent();
            if (!cursor.equals(followed)) {
                followed = cursor;
                scriptStart = now;
                progress = -1;
            }
            if (cursor.progress() != progress) {
                progress = cursor.progress();
                callStart = now;
            }
            if (now - callStart > patience(current)) {
                end(Rule.HANGS, "a call did not return; if the clock jumped, see rule 3 on what that may cost");
            }
            cursor.overdue = now - scriptStart > SCRIPT;
        }
    }

    /** The time that the queue's thread has had so far. */
    long spent() {
        return waited.get() + cpuTime();
    }

    @SuppressWarnings("deprecation") // Its successor needs Java 19.
    private long cpuTime() {
        return threads.getThreadCpuTime(player.getId());
    }

    private void countWaiting() {
        long running = cpuTime();
        if (player.getState() != Thread.State.RUNNABLE) {
            waited.addAndGet(ROUND);
        } else if (running == ran) {
            waited.addAndGet(ROUND / 10); // It is blocked in native code, or the machine is busy.
        }
        ran = running;
    }

    private static long patience(Run run) {
        if (run.cursor.progress() == 0) {
            return SCRIPT; // Classes are loading, and the constructor is running.
        }
        long live = run.cursor.peakLive;
        return Math.min(LONGEST_CALL, (run.hasty ? HASTY_CALL : CALL) + live * live * PER_PAIR_OF_TIMERS);
    }

    private void end(Rule rule, String message) {
        Run current = run;
        if (current != null) {
            report.accept(new Failure(rule, message, "", current.cursor.place()));
        }
        Runtime.getRuntime().halt(0);
    }
}
