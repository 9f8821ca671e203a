package dev.timerlab.bench.harness.realtime;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A stretch of time that ends with the first collection after its least length. One that follows another so holds whole
 * cycles of the collector, and a fork's rate does not depend on whether a pause happened to fall inside.
 */
final class GcAlignedInterval {
    /** If no collection comes, it ends at this many times its least length. */
    private static final int PATIENCE = 3;

    /** Those that count collections. From JDK 20 on, G1 has one more, for the short pauses of its marking. */
    private static final List<GarbageCollectorMXBean> COLLECTORS =
            ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .filter(collector -> !collector.getName().contains("Concurrent"))
                    .toList();

    private final long start = System.nanoTime();
    private final long collectionsAtStart = allCollections();
    private final long pausedAtStart = allPausedMillis();
    private final long leastNanos;

    private long collectionsWhenTooShort = collectionsAtStart;

    GcAlignedInterval(int leastMillis) {
        leastNanos = TimeUnit.MILLISECONDS.toNanos(leastMillis);
    }

    synchronized boolean isOver() {
        long collections = allCollections();
        if (nanos() < leastNanos) {
            collectionsWhenTooShort = collections;
        }
        return collections > collectionsWhenTooShort || nanos() > PATIENCE * leastNanos;
    }

    long nanos() {
        return System.nanoTime() - start;
    }

    long collections() {
        return allCollections() - collectionsAtStart;
    }

    long pausedNanos() {
        return TimeUnit.MILLISECONDS.toNanos(allPausedMillis() - pausedAtStart);
    }

    private static long allCollections() {
        return COLLECTORS.stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    private static long allPausedMillis() {
        return COLLECTORS.stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
    }
}
