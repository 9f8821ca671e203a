package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Axis;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The values of a setting along an axis. Numbers and durations go on a logarithmic one. Words are evenly spaced, and so are
 * numbers that a logarithm cannot hold or would crowd, such as 0, or 0.99 beside 0.999.
 *
 * @param words from left to right, each at its tick of the axis
 */
record Scale(List<String> words, Axis axis) {
    private static final Pattern QUANTITY = Pattern.compile("(\\d{0,19}\\.?\\d{1,19}(?:e-?\\d{1,2})?)([a-zµ%]*)");
    private static final Map<String, Double> COUNTS = Map.of("", 1.0, "%", 0.01, "k", 1e3, "m", 1e6);
    private static final Map<String, Double> DURATIONS = Map.of(
            "ns", 1.0, "us", 1e3, "µs", 1e3, "ms", 1e6, "s", 1e9, "m", 60e9, "min", 60e9, "h", 3600e9, "d", 86_400e9);

    /** The share of the axis that must lie between neighbours. */
    private static final double LEAST_GAP = 0.03;

    static Scale of(List<String> words) {
        for (Map<String, Double> units : List.of(DURATIONS, COUNTS)) {
            if (words.stream().noneMatch(word -> Double.isNaN(quantity(word, units)))) {
                List<String> sorted = words.stream()
                        .sorted(Comparator.comparingDouble(word -> quantity(word, units)))
                        .toList();
                List<Double> ticks =
                        sorted.stream().map(word -> quantity(word, units)).toList();
                return new Scale(
                        sorted,
                        suitsLogarithms(ticks)
                                ? Axis.logAt(ticks, tick -> sorted.get(ticks.indexOf(tick)))
                                : Axis.categories(sorted));
            }
        }
        return new Scale(words, Axis.categories(words));
    }

    double place(String word) {
        return axis.ticks().get(words.indexOf(word));
    }

    String title(String setting) {
        return setting + (axis.logarithmic() ? " (log scale)" : "");
    }

    private static boolean suitsLogarithms(List<Double> ticks) {
        double span = StrictMath.log(ticks.get(ticks.size() - 1) / ticks.get(0));
        return ticks.get(0) > 0
                && IntStream.range(1, ticks.size())
                        .allMatch(i -> StrictMath.log(ticks.get(i) / ticks.get(i - 1)) > LEAST_GAP * span);
    }

    private static double quantity(String word, Map<String, Double> units) {
        Matcher parts = QUANTITY.matcher(word.toLowerCase(Locale.ROOT));
        return parts.matches()
                ? Double.parseDouble(parts.group(1)) * units.getOrDefault(parts.group(2), Double.NaN)
                : Double.NaN;
    }
}
