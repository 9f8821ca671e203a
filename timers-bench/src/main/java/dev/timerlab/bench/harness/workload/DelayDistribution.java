package dev.timerlab.bench.harness.workload;

import java.time.Duration;
import java.util.function.DoubleUnaryOperator;

/** A distribution of delays, sampled by interpolating in a table of its quantiles that fits the first-level cache. */
final class DelayDistribution {
    /** Interpolating up to a longer delay could overflow. */
    static final Duration LONGEST = Duration.ofHours(2);

    private static final int BAND_BITS = 10;
    private static final int BANDS = 1 << BAND_BITS;
    private static final int FRACTION_BITS = 20;

    /**
     * The quantile at which the last band ends. It is chosen so that cutting off an exponential tail keeps its mean.
     */
    private static final double TOP = 1 - 1 / (Math.E * Math.E * BANDS);

    private final long[] quantiles = new long[BANDS + 1];

    /** Takes the inverse of the distribution function, in nanoseconds. A delay is at least 1. */
    DelayDistribution(DoubleUnaryOperator quantile) {
        for (int band = 0; band <= BANDS; band++) {
            quantiles[band] = Math.max(1, (long) quantile.applyAsDouble(Math.min(TOP, (double) band / BANDS)));
        }
    }

    long sample(FastRandom random) {
        long bits = random.bits();
        int band = (int) (bits >>> -BAND_BITS);
        long fraction = bits & ((1 << FRACTION_BITS) - 1);
        return quantiles[band] + (((quantiles[band + 1] - quantiles[band]) * fraction) >> FRACTION_BITS);
    }

    double mean() {
        double sum = 0;
        for (int band = 0; band < BANDS; band++) {
            sum += quantiles[band] + quantiles[band + 1];
        }
        return sum / (2 * BANDS);
    }

    /**
     * Samples the time left on a timer that has been re-arming itself for a long time, which lets a workload start in
     * its steady state. A random moment is more likely to fall in a long delay than in a short one. So this draws an
     * age and a delay, and tries again unless the timer would still be pending at that age.
     *
     * @param interruptionsPerNs the rate at which a timer is re-armed before it fires, which makes great ages rarer
     */
    long remaining(FastRandom random, double interruptionsPerNs) {
        while (true) {
            long age = (long) (random.unit() * quantiles[BANDS]);
            long left = sample(random) - age;
            if (left > 0 && (interruptionsPerNs == 0 || random.exponential() > interruptionsPerNs * age)) {
                return left;
            }
        }
    }
}
