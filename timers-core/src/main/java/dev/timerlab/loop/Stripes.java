package dev.timerlab.loop;

/**
 * Spreads callers over copies of a structure, so that they write to different cache lines. A thread always gets the same
 * stripe, which keeps its calls in order.
 *
 * @param count a power of two
 */
record Stripes(int count) {
    static final Stripes ONE = new Stripes(1);

    private static final int MOST = 64;

    /** At least two stripes for each processor, so that few threads that run at one time share one. */
    static final Stripes MANY = new Stripes(
            Math.min(MOST, 4 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors())));

    /**
     * Only the real clock gets many stripes. It tells two threads' timers apart by itself, but on a clock that can stand
     * still, their order must come from one shared place.
     */
    static Stripes suiting(Clock clock) {
        return clock instanceof SystemClock ? MANY : ONE;
    }

    int current() {
        return (int) Thread.currentThread().getId() & (count - 1);
    }
}
