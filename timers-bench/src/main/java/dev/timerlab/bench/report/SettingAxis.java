package dev.timerlab.bench.report;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.LineChart;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The values of a setting along an axis. Numbers and durations go on a logarithmic one. Words are evenly spaced, and so are
 * numbers that a logarithm cannot hold or would crowd, such as 0, or 0.99 beside 0.999.
 *
 * @param values from left to right, each at its tick of the axis
 */
record SettingAxis(String setting, List<String> values, Axis axis) {
    private static final Pattern NUMBER = Pattern.compile("\\d{0,19}\\.?\\d{1,19}(?:[eE]-?\\d{1,2})?");

    /** The share of the axis that must lie between neighbours. */
    private static final double LEAST_GAP = 0.03;

    static SettingAxis of(String setting, List<String> values) {
        if (values.stream().anyMatch(value -> Double.isNaN(quantity(value)))) {
            return new SettingAxis(setting, values, Axis.categories(values));
        }
        List<String> sorted = values.stream()
                .sorted(Comparator.comparingDouble(SettingAxis::quantity))
                .toList();
        List<Double> ticks = sorted.stream().map(SettingAxis::quantity).toList();
        return new SettingAxis(
                setting,
                sorted,
                suitsLogarithms(ticks)
                        ? Axis.logAt(ticks, tick -> sorted.get(ticks.indexOf(tick)))
                        : Axis.categories(sorted));
    }

    double place(String value) {
        return axis.ticks().get(values.indexOf(value));
    }

    /** A chart with this as its horizontal axis. */
    LineChart chart(Axis up, String upTitle, List<LineChart.Line> lines) {
        return new LineChart(axis, setting + (axis.logarithmic() ? " (log scale)" : ""), up, upTitle, lines, "", true);
    }

    private static boolean suitsLogarithms(List<Double> ticks) {
        double span = StrictMath.log(ticks.get(ticks.size() - 1) / ticks.get(0));
        return ticks.get(0) > 0
                && IntStream.range(1, ticks.size())
                        .allMatch(i -> StrictMath.log(ticks.get(i) / ticks.get(i - 1)) > LEAST_GAP * span);
    }

    /** NaN for a word. */
    private static double quantity(String value) {
        return NUMBER.matcher(value).matches()
                ? Double.parseDouble(value)
                : Units.parseDuration(value)
                        .map(time -> (double) time.toNanos())
                        .orElse(Double.NaN);
    }
}
