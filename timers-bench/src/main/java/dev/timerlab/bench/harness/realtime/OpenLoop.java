package dev.timerlab.bench.harness.realtime;

import dev.timerlab.bench.result.Metric;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;
import org.HdrHistogram.Histogram;

/** Load whose times are fixed in advance, so that a stall shows in every sample that it delays. */
final class OpenLoop {
    private static final int DIGITS = 3;

    private OpenLoop() {}

    /** The nanoseconds from the start to each arrival of a Poisson process. */
    static long[] arrivals(RandomGenerator random, int perSecond, int millis) {
        long[] times = new long[(int) Math.max(1, (long) perSecond * millis / 1000)];
        long time = 0;
        for (int i = 0; i < times.length; i++) {
            time += (long) (random.nextExponential() * 1e9 / perSecond);
            times[i] = time;
        }
        return times;
    }

    /** Sleeps until a reading of {@link System#nanoTime}. */
    static void sleepUntil(long time) {
        for (long left = time - System.nanoTime(); left > 0; left = time - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    /** Takes how long after its intended time each thing happened. One that was early counts as on time. */
    static Map<Metric, Double> percentiles(long[] delays) {
        Histogram histogram = new Histogram(DIGITS);
        Arrays.stream(delays).forEach(delay -> histogram.recordValue(Math.max(0, delay)));
        return Map.of(
                Metric.SAMPLES, (double) delays.length,
                Metric.P50_NS, (double) histogram.getValueAtPercentile(50),
                Metric.P90_NS, (double) histogram.getValueAtPercentile(90),
                Metric.P99_NS, (double) histogram.getValueAtPercentile(99),
                Metric.P999_NS, (double) histogram.getValueAtPercentile(99.9),
                Metric.MAX_NS, (double) histogram.getMaxValue());
    }
}
