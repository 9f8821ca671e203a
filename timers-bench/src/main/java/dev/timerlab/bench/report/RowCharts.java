package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.RowChart;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The charts of one comparison that have a row for each subject and a panel for each measure. */
final class RowCharts {
    private RowCharts() {}

    /** For a workload that was timed at one size only. */
    static Figure cost(Contest contest) {
        return figure(
                "Cost",
                contest,
                Notes.intervals(contest) + " Beside each cost is its resolution.",
                List.of(Measure.COST));
    }

    static Figure pauses(Contest contest) {
        return figure(
                "Pauses",
                contest,
                "Loop turns by the wall clock, so with any pause of the collector or the machine.",
                List.of(Measure.P999_TURN, Measure.LONGEST_TURN));
    }

    static Figure memory(Contest contest) {
        return figure(
                "Memory",
                contest,
                "Retained: the container and the handles, without payloads, over the peak of live timers.",
                List.of(Measure.RETAINED, Measure.ALLOCATED));
    }

    private static Figure figure(String kind, Contest contest, String note, List<Measure> measures) {
        List<RowChart.Panel> panels = measures.stream()
                .map(measure -> new RowChart.Panel(
                        measure.title(), measure.isTime() ? "log scale" : "bytes", measure.isTime(), measure::format))
                .toList();
        List<RowChart.Row> rows = contest.entries().stream()
                .sorted(Comparator.comparing(Entry::role))
                .map(entry -> row(entry, measures))
                .toList();
        return new RowChart(panels, rows)
                .figure(
                        Figure.name(
                                kind.toLowerCase(Locale.ROOT),
                                contest.workload(),
                                contest.comparison().gc()),
                        kind + ": " + contest.label(),
                        List.of(note));
    }

    private static RowChart.Row row(Entry entry, List<Measure> measures) {
        String beside = measures.contains(Measure.COST) ? entry.resolution() : "";
        return new RowChart.Row(
                entry.name(),
                entry.look(),
                measures.stream().map(measure -> measure.mark(entry)).toList(),
                entry.timed() ? beside : entry.status().label());
    }
}
