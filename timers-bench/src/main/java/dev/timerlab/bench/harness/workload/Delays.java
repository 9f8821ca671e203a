package dev.timerlab.bench.harness.workload;

import java.time.Duration;
import java.util.function.DoubleUnaryOperator;

/** A distribution of delays, sampled by interpolating in a table of its quantiles that fits the first-level cache. */
final class Delays {
    /** Interpolating up to a longer delay could overflow. */
    static final Duration LONGEST = Duration.ofHours(2);

    private static final int BAND_BITS = 10;
    private static final int BANDS = 1 << BAND_BITS;
    private static final int FRACTION_BITS = 20;

    /** Where the last band ends. At this quantile, an exponential tail keeps its mean. */
    private static final double TOP = 1 - 1 / (Math.E * Math.E * BANDS);

    private final long[] quantiles = new long[BANDS + 1];

    /** Takes the inverse of the distribution function, in nanoseconds. A delay is at least 1. */
    Delays(DoubleUnaryOperator quantile) {
        for (int band = 0; band <= BANDS; band++) {
            quantiles[band] = Math.max(1, (long) quantile.applyAsDouble(Math.min(TOP, (double) band / BANDS)));
        }
    }

    long sample(FastRandom dice) {
        long bits = dice.bits();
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
     * Samples the time left on a timer that has been re-arming for ever. A look at it is more likely to fall in a long
     * delay, and less likely late in one if delays get cut short.
     *
     * @param cutsPerNs the rate at which something else re-arms a timer
     */
    long remaining(FastRandom dice, double cutsPerNs) {
        while (true) {
            long age = (long) (dice.unit() * quantiles[BANDS]);
            long left = sample(dice) - age;
            if (left > 0 && (cutsPerNs == 0 || dice.exponential() > cutsPerNs * age)) {
                return left;
            }
        }
    }
}
