package dev.timerlab.bench.chart;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The range of an axis, and the round values on it that get a label. */
public record Axis(double min, double max, boolean logarithmic, List<Double> ticks, DoubleFunction<String> format) {
    private static final double MARGIN = 0.05;
    private static final double LEAST_DECADES = 0.5;
    private static final List<List<Double>> STEPS_IN_A_DECADE =
            List.of(List.of(1.0, 1.5, 2.0, 3.0, 5.0, 7.0), List.of(1.0, 2.0, 5.0), List.of(1.0, 3.0), List.of(1.0));

    /** Covers the values above zero, with at most {@code labels} ticks. A single tick shows no scale, so it tries to keep at least two. */
    public static Axis log(DoubleStream values, int labels, DoubleFunction<String> format) {
        double[] logs = values.filter(value -> value > 0)
                .map(StrictMath::log10)
                .sorted()
                .toArray();
        double low = logs.length == 0 ? 1 : logs[0];
        double high = logs.length == 0 ? 1 : logs[logs.length - 1];
        double margin = Math.max(MARGIN * (high - low), (LEAST_DECADES - (high - low)) / 2);
        double min = StrictMath.pow(10, low - margin);
        double max = StrictMath.pow(10, high + margin);
        List<Double> ticks = List.of();
        for (List<Double> steps : STEPS_IN_A_DECADE) {
            List<Double> coarser = IntStream.rangeClosed((int) Math.floor(low - margin), (int) Math.ceil(high + margin))
                    .boxed()
                    .flatMap(decade -> steps.stream().map(step -> step * StrictMath.pow(10, decade)))
                    .filter(tick -> min <= tick && tick <= max)
                    .toList();
            if (ticks.isEmpty() || (ticks.size() > labels && coarser.size() >= 2)) {
                ticks = coarser;
            }
        }
        int stride = Math.max(1, (ticks.size() + labels - 1) / labels);
        List<Double> thinned = IntStream.range(0, ticks.size())
                .filter(i -> i % stride == 0)
                .mapToObj(ticks::get)
                .toList();
        return new Axis(min, max, true, thinned, format);
    }

    /** Covers zero and the values, with at most {@code labels} ticks. */
    public static Axis linear(DoubleStream values, int labels, DoubleFunction<String> format) {
        double top = values.filter(value -> value > 0).max().orElse(1);
        double max = top * (1 + MARGIN);
        double decade = StrictMath.pow(10, Math.floor(StrictMath.log10(max / labels)));
        double step = DoubleStream.of(1, 2, 5, 10, 20)
                .map(factor -> factor * decade)
                .filter(candidate -> max / candidate < labels)
                .findFirst()
                .orElseThrow();
        List<Double> ticks = IntStream.rangeClosed(0, (int) (max / step))
                .mapToObj(i -> i * step)
                .toList();
        return new Axis(-MARGIN * top, max, false, ticks, format);
    }

    /** A logarithmic axis with a tick at each of some ascending values above zero. */
    public static Axis logAt(List<Double> ticks, DoubleFunction<String> format) {
        double first = ticks.get(0);
        double last = ticks.get(ticks.size() - 1);
        double margin = last > first ? StrictMath.pow(last / first, 0.07) : 2;
        return new Axis(first / margin, last * margin, true, ticks, format);
    }

    /** Words in their order, at 0, 1, 2 and so on. */
    public static Axis categories(List<String> words) {
        List<Double> ticks =
                IntStream.range(0, words.size()).asDoubleStream().boxed().toList();
        return new Axis(-0.5, words.size() - 0.5, false, ticks, tick -> words.get((int) tick));
    }

    /** The value that lies a share of the axis's length beyond another. */
    double shift(double value, double share) {
        return logarithmic ? value * StrictMath.pow(max / min, share) : value + share * (max - min);
    }

    double clamp(double value) {
        return Math.max(min, Math.min(max, value));
    }

    /** 0 at the axis's start and 1 at its end. */
    double fraction(double value) {
        return logarithmic
                ? StrictMath.log(clamp(value) / min) / StrictMath.log(max / min)
                : (clamp(value) - min) / (max - min);
    }
}
