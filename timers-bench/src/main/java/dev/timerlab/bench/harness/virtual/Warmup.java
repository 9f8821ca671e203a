package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.NativeThreads;
import dev.timerlab.loop.Clock;
import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Prolongs a warm-up while the JIT is at work. A subject with many rare paths is recompiled as it meets each, so no
 * fixed time suits all. The sign is the CPU time of the compilers' threads, since the JIT's own counter misses a
 * compilation until it has ended.
 */
public record Warmup(Clock clock, LongSupplier compilersCpuNanos) {
    /** Long enough that a quarter of it is more than two of the system's 10 ms steps of CPU time. */
    private static final long SLICE = Duration.ofMillis(100).toNanos();

    /** Where the compilers cannot be told from the collector's threads, there may never be a quiet slice. */
    private static final long LIMIT = Duration.ofMillis(2_500).toNanos();

    public static Warmup ofThisJvm() {
        return new Warmup(Clock.system(), NativeThreads::compilersCpuNanos);
    }

    /** Repeats some work for a least time, and until the compilers have been nearly idle for a slice, or the limit. */
    public void untilQuiet(Duration least, Runnable work) {
        long start = clock.now();
        boolean quiet = false;
        while (clock.now() - start < least.toNanos() + (quiet ? 0 : LIMIT)) {
            long sliceStart = clock.now();
            long cpuBefore = compilersCpuNanos.getAsLong();
            while (clock.now() - sliceStart < SLICE) {
                work.run();
            }
            quiet = compilersCpuNanos.getAsLong() - cpuBefore < (clock.now() - sliceStart) / 4;
        }
    }
}
