package dev.timerlab.bench.harness;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.Stream;

/** What this JVM's collector has done so far. */
public final class GcCounters {
    /** G1, from JDK 20 on, counts the short pauses of its marking apart, and ZGC counts its pauses apart from its cycles. */
    private static final GarbageCollectorMXBean[] COLLECTIONS = without("Concurrent", "Pauses");

    private static final GarbageCollectorMXBean[] PAUSES = without("Cycles");

    private GcCounters() {}

    public static long collections() {
        return count(COLLECTIONS);
    }

    /** The times that the collector has stopped the program. It allocates nothing. */
    public static long pauses() {
        return count(PAUSES);
    }

    public static long pausedMillis() {
        return Stream.of(PAUSES)
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
    }

    private static long count(GarbageCollectorMXBean[] counters) {
        long count = 0;
        for (GarbageCollectorMXBean counter : counters) {
            count += counter.getCollectionCount();
        }
        return count;
    }

    private static GarbageCollectorMXBean[] without(String... words) {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(counter -> Stream.of(words).noneMatch(counter.getName()::contains))
                .toArray(GarbageCollectorMXBean[]::new);
    }
}
