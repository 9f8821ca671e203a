package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.result.Comparison;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The small print under a chart. */
final class Notes {
    private Notes() {}

    static String intervals(Contest contest) {
        return contest.forks() == 1
                ? "One fork, so no intervals."
                : "Bars are 95% intervals from " + contest.forks() + " forks.";
    }

    /** A note, and then a line for each status that keeps cells out of the chart. */
    static List<String> of(String note, List<Contest> contests) {
        return of(note, contests, comparison -> Words.count(comparison.size()));
    }

    /** The same, for contests that differ in something other than their size. */
    static List<String> of(String note, List<Contest> contests, Function<Comparison, String> place) {
        List<Entry> absent = contests.stream()
                .flatMap(contest -> contest.entries().stream())
                .filter(entry -> !entry.timed())
                .toList();
        Stream<String> lines = Contest.group(absent, Entry::status).stream()
                .map(same -> "No time (" + same.get(0).status().label() + "): "
                        + Contest.group(same, Entry::name).stream()
                                .map(entries -> withPlaces(entries, place))
                                .collect(Collectors.joining("; "))
                        + ".");
        return Stream.concat(Stream.of(note), lines).toList();
    }

    private static String withPlaces(List<Entry> entries, Function<Comparison, String> place) {
        return entries.get(0).name() + " at "
                + Words.list(entries.stream()
                        .map(entry -> place.apply(entry.result().cell().comparison()))
                        .toList());
    }
}
