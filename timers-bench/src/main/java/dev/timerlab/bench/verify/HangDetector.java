package dev.timerlab.bench.verify;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reports a call that never returns, because it spins, blocks or exits, and then ends the child JVM. It counts only the
 * time for which the queue's thread ran or waited of its own accord, so that a busy machine does not make a queue look
 * stuck.
 */
final class HangDetector {
    private static final long MILLISECOND = 1_000_000;
    private static final long CHECK_INTERVAL = 20 * MILLISECOND;
    private static final long CALL_LIMIT = 2_000 * MILLISECOND;
    private static final long SHORT_CALL_LIMIT = 150 * MILLISECOND;
    private static final long MAX_CALL_LIMIT = 10_000 * MILLISECOND;
    private static final long SCRIPT_LIMIT = 5_000 * MILLISECOND;

    /** Extra time for large queues, because a single call may rebuild one in quadratic time. */
    private static final long NS_PER_PAIR_OF_TIMERS = 5;

    private record Run(ScriptPosition position, boolean shortTimeout) {}

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Thread player = Thread.currentThread();
    private final Consumer<Failure> report;
    private volatile @Nullable Run run;
    private long lastCpuTime;
    private final AtomicLong waited = new AtomicLong();

    /** Watches the calling thread. */
    HangDetector(Consumer<Failure> report) {
        this.report = report;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> end(FailureKind.EXITS, "it called System.exit")));
        Thread thread = new Thread(this::monitor, "hang-detector");
        thread.setDaemon(true);
        thread.start();
    }

    /**
     * Starts to watch a script.
     *
     * @param shortTimeout true while shrinking, which runs many scripts that hang. A slow call may then be taken for a
     *     hang, but the shrunk script is run again with the full timeout before it is reported.
     */
    void begin(ScriptPosition position, boolean shortTimeout) {
        run = new Run(position, shortTimeout);
    }

    void finish() {
        run = null;
    }

    private void monitor() {
        ScriptPosition followed = null;
        long progress = 0;
        long scriptStart = 0;
        long callStart = 0;
        while (true) {
            LockSupport.parkNanos(CHECK_INTERVAL);
            Run current = run;
            if (current == null) {
                continue;
            }
            ScriptPosition position = current.position;
            countWaiting();
            long now = spent();
            if (!position.equals(followed)) {
                followed = position;
                scriptStart = now;
                progress = -1;
            }
            if (position.progress() != progress) {
                progress = position.progress();
                callStart = now;
            }
            if (now - callStart > callLimit(current)) {
                end(
                        FailureKind.HANGS,
                        "a call did not return; if the clock jumped, the queue may be walking through every tick, which rule 3 forbids");
            }
            position.overdue = now - scriptStart > SCRIPT_LIMIT;
        }
    }

    /** The nanoseconds for which the queue's thread has run or waited so far. */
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
            waited.addAndGet(CHECK_INTERVAL);
        } else if (running == lastCpuTime) {
            // The thread is either blocked in native code or starved by a busy machine. Counting a tenth of the
            // time catches the first case eventually, and is lenient in the second.
            waited.addAndGet(CHECK_INTERVAL / 10);
        }
        lastCpuTime = running;
    }

    private static long callLimit(Run run) {
        if (run.position.progress() == 0) {
            return SCRIPT_LIMIT; // Classes are loading, and the constructor is running.
        }
        long live = run.position.peakLive;
        return Math.min(
                MAX_CALL_LIMIT,
                (run.shortTimeout ? SHORT_CALL_LIMIT : CALL_LIMIT) + live * live * NS_PER_PAIR_OF_TIMERS);
    }

    private void end(FailureKind kind, String message) {
        Run current = run;
        if (current != null) {
            report.accept(new Failure(kind, message, "", current.position.location()));
        }
        Runtime.getRuntime().halt(0);
    }
}
