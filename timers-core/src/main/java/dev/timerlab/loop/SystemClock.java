package dev.timerlab.loop;

/** The JVM's monotonic clock, counted from an origin. */
record SystemClock(long origin) implements Clock {
    @Override
    public long now() {
        return System.nanoTime() - origin;
    }
}
