package dev.timerlab.bench.harness.virtual;

import com.sun.management.OperatingSystemMXBean;
import dev.timerlab.loop.Clock;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Prolongs a warm-up while the JIT is at work. A subject with many rare paths is recompiled as it meets each, so no
 * fixed time suits all. The sign is the CPU time of the JVM's other threads, since the JIT's own counter misses a
 * compilation until it has ended.
 */
record Warmup(Clock clock, LongSupplier otherThreadsCpuNanos) {
    /** Long enough that a quarter of it is more than two of the system's 10 ms steps of CPU time. */
    private static final long SLICE = Duration.ofMillis(100).toNanos();

    /** A collector's threads may never go quiet. */
    private static final long LIMIT = Duration.ofMillis(2_500).toNanos();

    static Warmup ofThisJvm() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return new Warmup(Clock.system(), () -> system.getProcessCpuTime() - threads.getCurrentThreadCpuTime());
    }

    /** Repeats some work for a least time, and until the other threads have been nearly idle for a slice, or the limit. */
    void untilQuiet(Duration least, Runnable work) {
        long start = clock.now();
        boolean quiet = false;
        while (clock.now() - start < least.toNanos() + (quiet ? 0 : LIMIT)) {
            long sliceStart = clock.now();
            long cpuBefore = otherThreadsCpuNanos.getAsLong();
            while (clock.now() - sliceStart < SLICE) {
                work.run();
            }
            quiet = otherThreadsCpuNanos.getAsLong() - cpuBefore < (clock.now() - sliceStart) / 4;
        }
    }
}
