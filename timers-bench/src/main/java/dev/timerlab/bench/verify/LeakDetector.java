package dev.timerlab.bench.verify;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Checks rule 9 with the garbage collector's help: ended timers release their payloads, and memory does not leak. */
final class LeakDetector {
    /** The most rounds that a loop runs when it is checked for a leak. */
    static final int ROUNDS = 1 << 20;

    private static final int FIRST_MEASURED_ROUND = 1 << 16;
    private static final int ROUNDS_PER_BYTE = 10;
    private static final long OBVIOUS_LEAK_BYTES = 128 << 20;

    private final Map<String, WeakReference<Object>> payloads = new LinkedHashMap<>();
    private long firstBytes;
    private long lastBytes;

    /** Returns a payload that only the queue will hold strongly: a new copy of the name. */
    Object watched(String name) {
        Object payload = new String(name.toCharArray());
        payloads.put(name, new WeakReference<>(payload));
        return payload;
    }

    void checkReleased(ContractModel model) {
        System.gc();
        payloads.forEach((name, payload) -> {
            if (!model.holds(name) && !payload.refersTo(null)) {
                throw new ContractViolation(
                        FailureKind.MEMORY,
                        "the payload of " + name + " is still held after its timer ended",
                        "payloads.get(" + JavaLiterals.literal(name) + ").get() != null");
            }
        });
    }

    /**
     * Measures the heap each time that the number of rounds has doubled, and returns true once it has stopped growing.
     * Growth alone is not a leak, because a queue may create buckets on demand or keep cancelled entries until a sweep.
     * Such growth levels off, whereas a leak goes on with every doubling.
     */
    boolean checkLevelledOff(int rounds) {
        if (rounds < FIRST_MEASURED_ROUND || Integer.bitCount(rounds) != 1) {
            return false;
        }
        long used = usedBytesAfterCollection();
        long growth = used - lastBytes;
        lastBytes = used;
        if (rounds == FIRST_MEASURED_ROUND) {
            firstBytes = used;
            return false;
        }
        if (growth < rounds / 2 / ROUNDS_PER_BYTE) {
            return true;
        }
        if (rounds == ROUNDS || used - firstBytes > OBVIOUS_LEAK_BYTES) {
            throw leak();
        }
        return false;
    }

    /** The figure is rounded so that it is the same on every run. */
    private ContractViolation leak() {
        long bytes = Long.highestOneBit((lastBytes - firstBytes) * 3 / 4);
        return new ContractViolation(
                FailureKind.MEMORY,
                "memory grows with the number of operations and not with the live timers; it grew by over "
                        + (bytes >> 10) + " KB in this loop",
                "heap.getAsLong() - before > " + JavaLiterals.literal(bytes));
    }

    private static long usedBytesAfterCollection() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .map(MemoryPoolMXBean::getCollectionUsage)
                .filter(Objects::nonNull)
                .mapToLong(usage -> usage.getUsed())
                .sum();
    }
}
