package dev.timerlab.bench.harness.virtual;

/**
 * How a fork cuts its measurement into slices. Other JVMs run between them and evict its data from the caches, so each
 * slice follows some unmeasured operations that bring the data back.
 *
 * <p>The slices must still add up to whole windows, or a lazy queue's batches could fall outside them. A slice is
 * therefore either some whole windows, after whole unmeasured ones, or one of an odd number of equal parts of a window,
 * after one unmeasured part. With five parts, for example, the slices are parts 2 and 4 of one window and parts 1, 3
 * and 5 of the next, so that every part is measured once.
 *
 * @param operations those of one slice
 * @param rewarm the unmeasured operations before each slice
 */
record SlicePlan(int count, int operations, long rewarm) {
    /** A shared core's speed can double from one tenth of a second to the next, so it takes many slices to sample it evenly. */
    private static final int WANTED_SLICES = 25;

    private static final int MOST_PARTS = 33;

    /** Random operations must outnumber the timers to have touched most of them. */
    private static final int REWARM_PER_TIMER = 2;

    /** These touch more data than a processor's caches hold. */
    private static final int MOST_REWARM = 300_000;

    /** Even a few timers get a quarter of a slice, in which the core wakes up and relearns its branches. */
    private static final int SLICE_OVER_REWARM = 4;

    static SlicePlan of(long window, int size, double nsPerOp, int measureMillis) {
        double wanted = measureMillis * 1e6 / nsPerOp;
        long leastRewarm = Math.min(MOST_REWARM, (long) REWARM_PER_TIMER * size);
        double slice = Math.max((double) leastRewarm, wanted / WANTED_SLICES);
        int parts = (int) Math.min(MOST_PARTS, window / slice);
        if (parts >= 2) {
            int odd = parts % 2 == 1 ? parts : Math.max(3, parts - 1);
            long part = times((double) window, odd);
            return new SlicePlan((int) (odd * times(wanted, window)), Math.toIntExact(part), part);
        }
        long operations = window * times(slice, window);
        long rewarm = window * times(Math.max((double) leastRewarm, slice / SLICE_OVER_REWARM), window);
        return new SlicePlan((int) times(wanted, operations), Math.toIntExact(operations), rewarm);
    }

    /** How many units it takes to cover an amount. */
    private static long times(double amount, long unit) {
        return Math.max(1, (long) Math.ceil(amount / unit));
    }
}
