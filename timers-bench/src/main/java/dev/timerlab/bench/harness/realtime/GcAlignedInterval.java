package dev.timerlab.bench.harness.realtime;

import dev.timerlab.bench.harness.GcCounters;
import java.util.concurrent.TimeUnit;

/**
 * A stretch of time that ends with the first collection after its least length. One that follows another so holds whole
 * cycles of the collector, and a fork's rate does not depend on whether a pause happened to fall inside.
 */
final class GcAlignedInterval {
    /** If no collection comes, it ends at this many times its least length. */
    private static final int PATIENCE = 3;

    private final long start = System.nanoTime();
    private final long collectionsAtStart = GcCounters.collections();
    private final long pausedAtStart = GcCounters.pausedMillis();
    private final long leastNanos;

    private long collectionsWhenTooShort = collectionsAtStart;

    GcAlignedInterval(int leastMillis) {
        leastNanos = TimeUnit.MILLISECONDS.toNanos(leastMillis);
    }

    synchronized boolean isOver() {
        long collections = GcCounters.collections();
        if (nanos() < leastNanos) {
            collectionsWhenTooShort = collections;
        }
        return collections > collectionsWhenTooShort || nanos() > PATIENCE * leastNanos;
    }

    long nanos() {
        return System.nanoTime() - start;
    }

    long collections() {
        return GcCounters.collections() - collectionsAtStart;
    }

    long pausedNanos() {
        return TimeUnit.MILLISECONDS.toNanos(GcCounters.pausedMillis() - pausedAtStart);
    }
}
