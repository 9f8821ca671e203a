package dev.timerlab.loop;

/** A source of time, in nanoseconds, that never goes back. */
@FunctionalInterface
public interface Clock {
    /**
     * Reads the clock.
     *
     * @return the time
     */
    long now();

    /**
     * Starts a real, monotonic clock. It counts from this call, so it is centuries away from overflowing.
     *
     * @return a clock that reads 0 now
     */
    static Clock system() {
        return new SystemClock(System.nanoTime());
    }
}
