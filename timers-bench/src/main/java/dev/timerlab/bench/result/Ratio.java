package dev.timerlab.bench.result;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * One cost over another, with its uncertainty. It is kept as a logarithm, because a busy machine multiplies a time
 * rather than adds to it. StrictMath keeps every result the same on every machine.
 *
 * @param error the standard error of {@code log}
 * @param degrees the degrees of freedom of that error; 0 if it is unknown
 */
public record Ratio(double log, double error, int degrees) {
    private static final double INTERVAL_RISK = 0.05;

    /** In the reference study, the ratio of a typical pair varies by 4% from round to round, and of a noisy one by 14%. */
    private static final double ONE_FORK_ERROR = 0.15;

    /** An error that was assumed, or that an edit has given to a single fork, is taken as all but normal. */
    private static final int STATED_DEGREES = 30;

    /** By degrees of freedom and risk. Each takes a search to find. */
    private static final Map<List<Number>, Double> QUANTILES = new ConcurrentHashMap<>();

    /** The ratio of two costs that were not measured side by side, from their 95% intervals and numbers of forks. */
    public static Ratio unpaired(Estimate above, int aboveForks, Estimate below, int belowForks) {
        double log = StrictMath.log(above.value() / below.value());
        if (!above.hasInterval() || !below.hasInterval()) {
            return new Ratio(log, 0, 0);
        }
        int aboveDegrees = aboveForks > 1 ? aboveForks - 1 : STATED_DEGREES;
        int belowDegrees = belowForks > 1 ? belowForks - 1 : STATED_DEGREES;
        double error = StrictMath.hypot(
                above.logRadius() / quantile(aboveDegrees, INTERVAL_RISK),
                below.logRadius() / quantile(belowDegrees, INTERVAL_RISK));
        return new Ratio(log, error, aboveDegrees + belowDegrees);
    }

    /** The mean of one or more logarithms, with the error that their own scatter shows. */
    static Ratio meanOf(double[] logs) {
        int degrees = logs.length - 1;
        double mean = DoubleStream.of(logs).sum() / logs.length;
        double squares =
                DoubleStream.of(logs).map(log -> (log - mean) * (log - mean)).sum();
        return new Ratio(mean, degrees == 0 ? 0 : Math.sqrt(squares / degrees / logs.length), degrees);
    }

    /** The ratio of a single fork to a cost that has several. One fork shows no scatter, so a large one is assumed. */
    static Ratio ofOneFork(double log) {
        return new Ratio(log, ONE_FORK_ERROR, STATED_DEGREES);
    }

    /** The ratio with its 95% interval. */
    public Estimate estimate() {
        return around(StrictMath.exp(log));
    }

    /**
     * The one rule by which a difference counts. A subject is faster or slower if the gap is beyond both the noise and
     * the margin, and equivalent if the whole 95% interval is within the margin.
     *
     * @param margin a share, such as 0.05
     * @param risk the chance that noise alone may pass for a difference
     */
    public Outcome outcome(double margin, double risk) {
        double gap = Math.abs(log);
        double logMargin = StrictMath.log1p(margin);
        if (degrees == 0) {
            return Outcome.UNDECIDED;
        }
        if (gap + radius(INTERVAL_RISK) <= logMargin) {
            return Outcome.EQUIVALENT;
        }
        if (gap > logMargin && gap > radius(risk)) {
            return log < 0 ? Outcome.FASTER : Outcome.SLOWER;
        }
        return Outcome.UNDECIDED;
    }

    /** A value with this ratio's 95% interval around it. */
    Estimate around(double value) {
        double spread = degrees == 0 ? 1 : StrictMath.exp(radius(INTERVAL_RISK));
        return new Estimate(value, value / spread, value * spread, degrees > 0);
    }

    private double radius(double risk) {
        return quantile(degrees, risk) * error;
    }

    private static double quantile(int degrees, double risk) {
        return QUANTILES.computeIfAbsent(
                List.of(degrees, risk), key -> TDistribution.of(degrees).inverseCumulativeProbability(1 - risk / 2));
    }
}
