package dev.timerlab.bench.result;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A variance of logarithms, and the degrees of freedom that it rests on. */
public record Scatter(double variance, int degrees) {
    static final Scatter UNKNOWN = new Scatter(0, 0);

    /** The pool counts for no more than this, since subjects are not all equally noisy. */
    private static final int MOST_BORROWED_DEGREES = 12;

    static Scatter of(double[] logs) {
        double mean = DoubleStream.of(logs).sum() / logs.length;
        double squares =
                DoubleStream.of(logs).map(log -> (log - mean) * (log - mean)).sum();
        return logs.length < 2 ? UNKNOWN : new Scatter(squares / (logs.length - 1), logs.length - 1);
    }

    /** How the ratio of two subjects varies from round to round, over the rounds that both ran. */
    static Scatter between(List<Double> one, List<Double> other) {
        return of(IntStream.range(0, Math.min(one.size(), other.size()))
                .mapToDouble(round -> StrictMath.log(one.get(round) / other.get(round)))
                .toArray());
    }

    /** The mean of {@link #between} over all pairs of subjects. Each subject is given as its forks' figures. */
    static Scatter pooled(List<List<Double>> subjects) {
        double squares = 0;
        double weight = 0;
        for (int one = 0; one < subjects.size(); one++) {
            for (int other = 0; other < one; other++) {
                Scatter pair = between(subjects.get(one), subjects.get(other));
                squares += pair.variance * pair.degrees;
                weight += pair.degrees;
            }
        }
        // As in a two-way analysis of variance, each subject and each round uses up a degree of freedom.
        int forks = subjects.stream().mapToInt(List::size).sum();
        int rounds = subjects.stream().mapToInt(List::size).max().orElse(0);
        return weight == 0 ? UNKNOWN : new Scatter(squares / weight, forks - subjects.size() - rounds + 1);
    }

    /**
     * Three forks often agree, or disagree, by luck. So a pair's own scatter is averaged with that of its whole
     * comparison, which rests on many more forks.
     */
    Scatter shrunkTowards(Scatter pooled) {
        int borrowed = Math.min(MOST_BORROWED_DEGREES, pooled.degrees - degrees);
        return borrowed <= 0 || degrees == 0
                ? this
                : new Scatter(
                        (degrees * variance + borrowed * pooled.variance) / (degrees + borrowed), degrees + borrowed);
    }
}
