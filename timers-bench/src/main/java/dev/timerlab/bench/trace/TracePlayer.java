package dev.timerlab.bench.trace;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Plays rows on an exact queue, by the rule that gives a trace its meaning: the clock moves to the row's time, the timers
 * that are due fire, and then the row acts.
 *
 * @param <T> what the caller keeps for each timer
 */
public final class TracePlayer<T extends TracePlayer.Timer> {
    /** A timer of a trace, pending or not. Callers extend it with what they need to know about the timer. */
    public static class Timer {
        long id;
    }

    /** What a row did, which can differ from its {@link Op}: a {@code schedule} of a pending timer moves that timer. */
    public enum Effect {
        /** Started a timer that was not pending. */
        SCHEDULED,
        /** Gave a pending timer a new deadline. */
        MOVED,
        /** Ended a pending timer. */
        CANCELLED,
        /** Changed no timer: a poll, or a cancel of a timer that was not pending. */
        NONE
    }

    private final TimerQueue<T> queue = TimerQueues.create();
    private final Consumer<? super T> onFire;

    public TracePlayer(Consumer<? super T> onFire) {
        this.onFire = onFire;
    }

    /** Moves the clock, and fires the timers that are due, in order of deadline. */
    public void advanceTo(long time) {
        queue.expire(time, onFire);
    }

    /** Applies a row's operation. The caller has advanced the clock to the row's time. */
    public Effect apply(Op op, T timer, long deadline) {
        return switch (op) {
            case SCHEDULE, RESCHEDULE -> arm(timer, deadline);
            case CANCEL -> queue.cancel(timer.id) ? Effect.CANCELLED : Effect.NONE;
            case POLL -> Effect.NONE;
        };
    }

    /** Returns the number of pending timers. */
    public int pending() {
        return queue.size();
    }

    /**
     * Removes the timer that would fire first, and returns a row that schedules it again at the given time. A part of a
     * trace starts with such rows, so that it has the same pending timers as the whole.
     *
     * @return null if no timer is pending
     */
    public @Nullable Row removeAsRow(long time, Function<? super T, String> name) {
        while (queue.size() > 0) {
            // When an exact queue is polled only at the times it asks for, each timer comes out at its own deadline.
            long deadline = queue.nextPollTime();
            T timer = queue.poll(deadline);
            if (timer != null) {
                return new Row(time, Op.SCHEDULE, name.apply(timer), deadline);
            }
        }
        return null;
    }

    private Effect arm(T timer, long deadline) {
        if (queue.reschedule(timer.id, deadline)) {
            return Effect.MOVED;
        }
        timer.id = queue.schedule(deadline, timer);
        return Effect.SCHEDULED;
    }
}
