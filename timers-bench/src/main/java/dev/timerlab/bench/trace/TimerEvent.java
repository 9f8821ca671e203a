package dev.timerlab.bench.trace;

import org.jspecify.annotations.Nullable;

/**
 * Something that happened to a trace's timers.
 *
 * @param timer null for an event that concerns no timer
 * @param nanos how long a run or a purge took, and otherwise 0
 */
public record TimerEvent(
        long time, EventType type, @Nullable TracedTimer timer, long nanos) {
    /** A timer begins with {@link #SET} or {@link #MOVED}, unless it was not seen being set. */
    public enum EventType {
        SET,
        /** The timer gives way to the one of the {@link #MOVED} that comes next. */
        REPLACED,
        MOVED,
        CANCELLED,
        /** Its service let go of it without a cancel, as at a shutdown. */
        DROPPED,
        /** It fired, and the trace does not say for how long its task ran. */
        FIRED,
        /** It fired, and its task began to run. */
        STARTED,
        /** Its task returned, or was still running when the trace ended. */
        RAN,
        /** Its task was periodic, and ended by throwing. */
        THREW,
        /** The trace has ended, and it was still pending. */
        LEFT_PENDING,
        /** The executor queued a wrapper in its place. */
        WRAPPED,
        PURGED,
        /** A cancel found no pending timer. */
        IDLE_CANCEL,
        /** Only time has passed. */
        POLL
    }

    static TimerEvent of(long time, EventType type, @Nullable TracedTimer timer) {
        return new TimerEvent(time, type, timer, 0);
    }

    /** Whether it is what a row of a trace CSV does: a schedule, a move or a cancel. */
    public boolean isOperation() {
        return switch (type) {
            case SET, MOVED, CANCELLED, DROPPED, IDLE_CANCEL -> true;
            default -> false;
        };
    }

    /** By how much it changes the number of pending timers. */
    public int liveChange() {
        return switch (type) {
            case SET, MOVED -> 1;
            case REPLACED, CANCELLED, DROPPED, FIRED, STARTED -> timer != null && timer.wasSeenSet() ? -1 : 0;
            default -> 0;
        };
    }

    public boolean isFiring() {
        return type == EventType.FIRED || type == EventType.STARTED;
    }
}
