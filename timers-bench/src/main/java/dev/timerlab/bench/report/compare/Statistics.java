package dev.timerlab.bench.report.compare;

import java.util.stream.DoubleStream;
import org.apache.commons.statistics.distribution.TDistribution;

/** Summaries of a few numbers. Each is 0 for none. */
final class Statistics {
    /** The standard deviation of normal noise over the median of its magnitudes. */
    private static final double NORMAL_SCALE = 1.4826;

    /** Errors are pooled over cells, which is worth more than a cell's own four degrees, but timings have heavy tails. */
    private static final TDistribution NOISE = TDistribution.of(10);

    private Statistics() {}

    /** How many standard errors noise exceeds, on one side, with some probability. */
    static double errors(double probability) {
        return NOISE.inverseSurvivalProbability(probability);
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? 0 : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    static double deviation(double[] values) {
        double mean = DoubleStream.of(values).average().orElse(0);
        return Math.sqrt(DoubleStream.of(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum()
                / Math.max(1, values.length - 1));
    }

    /** A standard deviation about zero that a minority of large values does not move. */
    static double robustDeviation(DoubleStream values) {
        return NORMAL_SCALE * median(values.map(Math::abs));
    }
}
