package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Section.Foldout;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sections of a matrix run's report, in order. */
record MatrixPage(Run run, List<ComparisonResult> comparisons) {
    static final String TITLE = "Which timer queue to use";

    /** The opening chart; empty if the run has nothing to compare. */
    static List<Figure> chart(Recommendation recommendation) {
        List<Speedups> speedups = recommendation.distinctSpeedups();
        if (speedups.isEmpty()) {
            return List.of();
        }
        return List.of(new SpeedupChart(
                        speedups, ComparisonResult::workload, comparison -> Units.count(comparison.size(), "timer"))
                .figure(
                        "speed-up",
                        "How many times as fast " + speedups.get(0).subject() + " is ("
                                + recommendation.comparisons().get(0).runtime() + ")",
                        Topic.SPEED_UP.notes(recommendation.comparisons())));
    }

    /** The figures behind the opening chart. */
    static List<Table> tables(Recommendation recommendation) {
        List<Speedups> speedups = recommendation.distinctSpeedups();
        List<Speedup> each = speedups.stream()
                .flatMap(some -> some.all().stream())
                .sorted(Comparator.comparingDouble(one -> one.ratio().value()))
                .toList();
        return List.of(
                SpeedupTables.bySize(speedups),
                SpeedupTables.each("speed-ups", "Every speed-up, with the losses first", true, each));
    }

    /** Those between the recommendation and the method. */
    List<Section> sections() {
        Plan plan = run.info().plan();
        List<List<ComparisonResult>> workloads = group(comparisons, ComparisonResult::workload);
        List<Foldout> foldouts = new ArrayList<>();
        for (List<ComparisonResult> same : workloads) {
            foldouts.add(new Foldout(
                    new WorkloadSection(run, same).section(),
                    Map.of("workload", same.get(0).workload()),
                    workloads.size() == 1));
        }
        foldouts.add(new Foldout(Topic.READING.section(plan, List.of()), Map.of(), false));
        Stream<Section> optional = Stream.of(collectors(), Topic.SWEEPS.section(plan, SweepCharts.of(comparisons)))
                .filter(section -> !section.figures().isEmpty());
        return Stream.concat(
                        Stream.of(
                                Topic.CHOOSER.section(plan, List.of(), answers()),
                                Topic.WORKLOADS.section(plan, List.of(), List.of(), foldouts)),
                        optional)
                .toList();
    }

    private Table answers() {
        List<Column<ComparisonResult>> columns = Tables.place(comparisons, comparison -> comparison);
        columns.add(new Column<>(
                "Fastest exact queue",
                comparison -> Precision.EXACT.verdict(comparison).value()));
        columns.add(new Column<>(
                "Fastest if 1 ms late is allowed",
                comparison -> Precision.MILLISECOND.verdict(comparison).value()));
        return Table.of("answers", "The fastest queue for every workload and size", true, comparisons, columns);
    }

    /** Its chart shows the largest size that ran under more than one collector or JDK. */
    private Section collectors() {
        List<ComparisonResult> shared = group(comparisons, ComparisonResult::place).stream()
                .filter(same -> same.size() > 1)
                .flatMap(List::stream)
                .toList();
        int size = shared.stream().mapToInt(ComparisonResult::size).max().orElse(0);
        List<ComparisonResult> largest =
                shared.stream().filter(each -> each.size() == size).toList();
        List<Speedups> speedups = new Recommendation(largest).distinctSpeedups();
        List<Figure> chart = speedups.stream()
                .limit(1)
                .map(first -> new SpeedupChart(speedups, ComparisonResult::workload, ComparisonResult::runtime)
                        .figure(
                                "speed-up_collectors",
                                "How many times as fast " + first.subject() + " is at " + Units.count(size, "timer")
                                        + ", by collector",
                                Topic.SPEED_UP.notes(largest)))
                .toList();
        return Topic.COLLECTORS.section(
                run.info().plan(), chart, SpeedupTables.bySetup(group(comparisons, ComparisonResult::runtime)));
    }
}
