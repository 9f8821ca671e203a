package dev.timerlab.concurrent;

import dev.timerlab.Deadlines;
import java.util.concurrent.atomic.AtomicLongArray;

/** Counts the runs of one thread, and how late they began. Only that thread writes them, so no write needs to be atomic. */
final class RunCounts {
    // The unused elements around these keep other objects out of their cache line.
    private static final int BEGUN = 8;
    private static final int COMPLETED = 9;
    private static final int TOTAL_LATENESS = 10;
    private static final int MAX_LATENESS = 11;

    private final AtomicLongArray counts = new AtomicLongArray(MAX_LATENESS + 8);

    void begin(long latenessNanos) {
        counts.lazySet(TOTAL_LATENESS, Deadlines.after(totalLatenessNanos(), latenessNanos));
        counts.lazySet(MAX_LATENESS, Math.max(maxLatenessNanos(), latenessNanos));
        counts.lazySet(BEGUN, begun() + 1);
    }

    void complete() {
        counts.lazySet(COMPLETED, completed() + 1);
    }

    long begun() {
        return counts.get(BEGUN);
    }

    long completed() {
        return counts.get(COMPLETED);
    }

    long totalLatenessNanos() {
        return counts.get(TOTAL_LATENESS);
    }

    long maxLatenessNanos() {
        return counts.get(MAX_LATENESS);
    }
}
