package dev.timerlab.io;

import dev.timerlab.loop.Clock;

/** Makes a selection end at a deadline. */
interface SelectTimer extends AutoCloseable {
    /** The deadline has come, so the selection must not block. */
    long DUE = -1;
    /** The timeout with which a selector blocks until it is woken. */
    long NO_TIMEOUT = 0;

    long NANOS_PER_MILLI = 1_000_000;

    /**
     * Leaves the timing to the selector's own timeout. It rounds up, because rounding down would make the loop spin through
     * the last millisecond before each deadline.
     */
    static SelectTimer inMilliseconds(Clock clock) {
        return deadline -> {
            long now = clock.now();
            if (deadline <= now) {
                return DUE;
            }
            long delay = deadline - now;
            boolean overflowed = delay < 0;
            return deadline == Long.MAX_VALUE || overflowed ? NO_TIMEOUT : (delay - 1) / NANOS_PER_MILLI + 1;
        };
    }

    /** Prepares for one selection, and returns its timeout in milliseconds, {@link #DUE} or {@link #NO_TIMEOUT}. */
    long timeoutFor(long deadline);

    @Override
    default void close() {}
}
