package dev.timerlab;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Adds delays to times without overflow, so that a huge delay means "never" and not "long ago". */
public final class Deadlines {
    private Deadlines() {}

    /**
     * Adds a delay to a time.
     *
     * @param time any time
     * @param delay in the time's unit; it may be negative
     * @return the sum, or {@link Long#MAX_VALUE} or {@link Long#MIN_VALUE} if that is out of range
     */
    public static long after(long time, long delay) {
        long sum = time + delay;
        if (((time ^ sum) & (delay ^ sum)) >= 0) {
            return sum;
        }
        return delay < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /**
     * Adds a delay to a time in nanoseconds.
     *
     * @param time any time
     * @param delay it may be negative
     * @return the sum, saturated as by {@link #after(long, long)}
     */
    public static long after(long time, Duration delay) {
        return after(time, TimeUnit.NANOSECONDS.convert(delay));
    }
}
