package dev.timerlab.bench.result;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * A geometric mean with its 95% Student-t interval. The interval is taken on the logarithms, because a busy machine
 * multiplies a time rather than adds to it; so it never reaches zero, and the estimate of a ratio is the ratio of the
 * estimates.
 *
 * @param hasInterval false for a single fork, and then {@code low} and {@code high} equal the value
 */
public record Estimate(double value, double low, double high, boolean hasInterval) {
    private static final double UPPER_QUANTILE = 0.975;

    /** By the number of forks. Each takes a search to find. */
    private static final Map<Integer, Double> QUANTILES = new ConcurrentHashMap<>();

    /** Takes one or more positive numbers. StrictMath keeps the result the same on every machine. */
    public static Estimate of(List<Double> forks) {
        if (forks.isEmpty() || !forks.stream().allMatch(fork -> fork > 0 && Double.isFinite(fork))) {
            throw new IllegalArgumentException("forks must be one or more positive numbers: " + forks);
        }
        int count = forks.size();
        double first = forks.get(0);
        if (count == 1) {
            return new Estimate(first, first, first, false);
        }
        List<Double> logs =
                forks.stream().map(fork -> StrictMath.log(fork / first)).toList();
        double mean = logs.stream().mapToDouble(log -> log).sum() / count;
        double variance =
                logs.stream().mapToDouble(log -> (log - mean) * (log - mean)).sum() / (count - 1);

        double spread = StrictMath.exp(quantile(count) * Math.sqrt(variance / count));
        double value = first * StrictMath.exp(mean);
        return new Estimate(value, value / spread, value * spread, true);
    }

    /** The ratio of two subjects' forks, round by round, so that a drift which hit both alike cancels out. */
    public static Estimate ofRatio(List<Double> above, List<Double> below) {
        return of(IntStream.range(0, above.size())
                .mapToObj(round -> above.get(round) / below.get(round))
                .toList());
    }

    /** Half the interval's width, in natural logarithms. */
    public double logRadius() {
        return (StrictMath.log(high) - StrictMath.log(low)) / 2;
    }

    /** The standard error of the logarithm, given the number of forks. An interval stated for one fork is taken as normal. */
    public double logError(int forks) {
        return logRadius() / (forks > 1 ? quantile(forks) : 1.96);
    }

    private static double quantile(int forks) {
        return QUANTILES.computeIfAbsent(
                forks, count -> TDistribution.of(count - 1).inverseCumulativeProbability(UPPER_QUANTILE));
    }
}
