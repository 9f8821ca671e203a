package dev.timerlab.bench.verify;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Rule 9, by asking the garbage collector. */
final class Heap {
    /** The rounds of a loop that is weighed. */
    static final int ROUNDS = 1 << 20;

    private static final int FIRST_WEIGHING = 1 << 16;
    private static final int ROUNDS_PER_BYTE = 10;
    private static final long PLAIN_LEAK = 128 << 20;

    private final Map<String, WeakReference<Object>> payloads = new LinkedHashMap<>();
    private long firstWeight;
    private long lastWeight;

    /** A copy of the name, which nothing but the queue will hold. */
    Object watched(String name) {
        Object payload = new String(name.toCharArray());
        payloads.put(name, new WeakReference<>(payload));
        return payload;
    }

    void checkReleased(Model model) {
        System.gc();
        payloads.forEach((name, payload) -> {
            if (!model.holds(name) && !payload.refersTo(null)) {
                throw new Breach(
                        Rule.MEMORY,
                        "the payload of " + name + " is still held after its timer ended",
                        "payloads.get(" + Literals.literal(name) + ").get() != null");
            }
        });
    }

    /**
     * Weighs the heap each time that a loop's rounds have doubled. Buckets made on demand and tombstones that wait for
     * a sweep level off; only a leak grows with every doubling.
     */
    boolean checkLevelledOff(int rounds) {
        if (rounds < FIRST_WEIGHING || Integer.bitCount(rounds) != 1) {
            return false;
        }
        long weight = weigh();
        long growth = weight - lastWeight;
        lastWeight = weight;
        if (rounds == FIRST_WEIGHING) {
            firstWeight = weight;
            return false;
        }
        if (growth < rounds / 2 / ROUNDS_PER_BYTE) {
            return true;
        }
        if (rounds == ROUNDS || weight - firstWeight > PLAIN_LEAK) {
            throw leak();
        }
        return false;
    }

    /** The figure is rounded so that it is the same on every run. */
    private Breach leak() {
        long bytes = Long.highestOneBit((lastWeight - firstWeight) * 3 / 4);
        return new Breach(
                Rule.MEMORY,
                "memory grows with the operations, not the live timers: by over " + (bytes >> 10) + " KB in this loop",
                "heap.getAsLong() - before > " + Literals.literal(bytes));
    }

    private static long weigh() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .map(MemoryPoolMXBean::getCollectionUsage)
                .filter(Objects::nonNull)
                .mapToLong(usage -> usage.getUsed())
                .sum();
    }
}
