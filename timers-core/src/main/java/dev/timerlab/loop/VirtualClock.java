package dev.timerlab.loop;

/** A clock that moves only when it is told to. It belongs to one thread. */
public final class VirtualClock implements Clock {
    private long now;

    /**
     * Creates a clock.
     *
     * @param start its first reading
     */
    public VirtualClock(long start) {
        now = start;
    }

    @Override
    public long now() {
        return now;
    }

    /**
     * Moves the clock forward.
     *
     * @param time the new reading; a time already past leaves the clock where it is
     */
    public void advanceTo(long time) {
        now = Math.max(now, time);
    }
}
