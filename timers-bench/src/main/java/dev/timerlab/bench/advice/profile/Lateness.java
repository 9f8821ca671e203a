package dev.timerlab.bench.advice.profile;

import dev.timerlab.bench.trace.TimerEvent;
import dev.timerlab.bench.trace.TimerEvent.EventType;
import dev.timerlab.bench.trace.TracedTimer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How late a service's timers were, and which task held them up. Only a recording with true times shows this. */
public final class Lateness {
    /** A timer is late if it is this much overdue beyond its service's tick, and by a tenth of its delay or a second. */
    private static final long LEAST_NANOS = 100_000_000;

    private static final long ALWAYS_NANOS = 1_000_000_000;
    private static final int DELAY_PARTS = 10;

    /** Without a task to blame, fewer late timers than this are put down to a hiccup of the machine. */
    private static final int LEAST_TIMERS = 10;

    private static final double LEAST_SHARE = 0.1;
    private static final long LONG_RUN_NANOS = 10_000_000;
    private static final int RUNS_KEPT = 64;

    /** A task's run. Its class is empty if the trace does not say. */
    public record Run(String task, long start, long end) {
        public long nanos() {
            return end - start;
        }

        long overlap(long from, long to) {
            return Spans.between(Math.max(start, from), Math.min(end, to));
        }
    }

    private final Spans ofFirings = new Spans();
    private final Deque<Run> longRuns = new ArrayDeque<>();
    private final Map<TracedTimer, Long> running = new LinkedHashMap<>();

    private long lateTimers;
    private long worst;
    private long worstBlocked;
    private @Nullable Run blocker;

    /** The timer of {@link #blocker}, while that is still running. */
    private @Nullable TracedTimer blocking;

    /** How long after their deadlines the timers fired. */
    public Spans ofFirings() {
        return ofFirings;
    }

    /** This includes timers that were cancelled, or were still waiting at the end, long after their deadlines. */
    public long lateTimers() {
        return lateTimers;
    }

    /** The greatest lateness of a timer that fired or was late. */
    public long worst() {
        return Math.max(worst, ofFirings.longest());
    }

    /** The run that kept a timer waiting for longest, if one took up at least half of a late timer's wait. */
    public Optional<Run> blocker() {
        return Optional.ofNullable(blocker);
    }

    public boolean isAProblem() {
        return blocker != null
                || worst >= ALWAYS_NANOS
                || lateTimers >= Math.max(LEAST_TIMERS, LEAST_SHARE * (double) ofFirings.count());
    }

    void add(TimerEvent event, TracedTimer timer, long tickNanos) {
        switch (event.type()) {
            case FIRED, STARTED -> {
                if (timer.wasSeenSet()) {
                    ofFirings.add(Spans.between(timer.deadline(), event.time()));
                    judge(timer, event.time(), tickNanos);
                }
                if (event.type() == EventType.STARTED) {
                    running.put(timer, event.time());
                }
            }
            case CANCELLED, DROPPED, LEFT_PENDING -> judge(timer, event.time(), tickNanos);
            case RAN, THREW -> finish(timer, event.time() - event.nanos(), event.time());
            default -> {}
        }
    }

    void addAll(Lateness other) {
        ofFirings.addAll(other.ofFirings);
        lateTimers += other.lateTimers;
        worst = Math.max(worst, other.worst);
        if (other.worstBlocked > worstBlocked) {
            worstBlocked = other.worstBlocked;
            blocker = other.blocker;
        }
    }

    /** A task that was submitted with no delay is work in a queue, and no timer. A periodic task that has fallen behind is one. */
    private void judge(TracedTimer timer, long now, long tickNanos) {
        long overdue = Spans.between(timer.deadline(), now);
        long delay = Spans.between(timer.setAt(), timer.deadline());
        boolean submitted = delay == 0 && Spans.between(timer.deadline(), timer.setAt()) < LEAST_NANOS;
        if (submitted || overdue - tickNanos < Math.max(LEAST_NANOS, Math.min(ALWAYS_NANOS, delay / DELAY_PARTS))) {
            return;
        }
        lateTimers++;
        worst = Math.max(worst, overdue);
        longRuns.forEach(run -> blame(run, null, timer, now));
        running.entrySet().stream()
                .limit(RUNS_KEPT)
                .forEach(run -> blame(run(run.getKey(), run.getValue(), now), run.getKey(), timer, now));
    }

    private void blame(Run run, @Nullable TracedTimer stillRunning, TracedTimer late, long now) {
        long blocked = run.overlap(late.deadline(), now);
        if (blocked > worstBlocked && blocked >= Spans.between(late.deadline(), now) / 2) {
            worstBlocked = blocked;
            blocker = run;
            blocking = stillRunning;
        }
    }

    private void finish(TracedTimer timer, long start, long end) {
        running.remove(timer);
        if (timer == blocking) {
            blocker = run(timer, start, end);
        }
        if (end - start >= LONG_RUN_NANOS) {
            longRuns.addLast(run(timer, start, end));
            if (longRuns.size() > RUNS_KEPT) {
                longRuns.removeFirst();
            }
        }
    }

    private static Run run(TracedTimer timer, long start, long end) {
        return new Run(Objects.requireNonNullElse(timer.task(), ""), start, end);
    }
}
