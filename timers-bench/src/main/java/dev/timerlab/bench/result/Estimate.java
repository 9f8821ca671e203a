package dev.timerlab.bench.result;

import java.util.List;

/**
 * A geometric mean with its 95% Student-t interval. The interval is taken on the logarithms, so it never reaches zero,
 * and the estimate of a ratio is the ratio of the estimates.
 *
 * @param hasInterval false for a single fork, and then {@code low} and {@code high} equal the value
 */
public record Estimate(double value, double low, double high, boolean hasInterval) {
    /** Takes one or more numbers, none negative. If one is 0, this is their plain mean, with no interval. */
    public static Estimate of(List<Double> forks) {
        if (forks.isEmpty() || !forks.stream().allMatch(fork -> fork >= 0 && Double.isFinite(fork))) {
            throw new IllegalArgumentException("forks must be one or more numbers, none negative: " + forks);
        }
        int count = forks.size();
        if (forks.contains(0.0)) {
            double mean = forks.stream().mapToDouble(fork -> fork).sum() / count;
            return new Estimate(mean, mean, mean, false);
        }
        double first = forks.get(0);
        double[] logs =
                forks.stream().mapToDouble(fork -> StrictMath.log(fork / first)).toArray();
        Ratio mean = Ratio.meanOf(logs);
        return mean.around(first * StrictMath.exp(mean.log()));
    }

    /** Half the interval's width, in natural logarithms. */
    public double logRadius() {
        return (StrictMath.log(high) - StrictMath.log(low)) / 2;
    }
}
