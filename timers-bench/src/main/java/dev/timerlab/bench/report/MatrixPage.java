package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;
import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Section.Foldout;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.result.CpuProfile;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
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
        return List.of(SpeedupChart.bySize(speedups)
                .figure(
                        "speed-up",
                        title(speedups) + " ("
                                + recommendation.comparisons().get(0).runtime() + ")",
                        Topic.SPEED_UP.notes(recommendation.comparisons())));
    }

    private static String title(List<Speedups> speedups) {
        return "How many times as fast " + speedups.get(0).subject() + " is";
    }

    /** The figures behind the opening chart. */
    static List<Table> tables(Recommendation recommendation) {
        List<Speedups> speedups = recommendation.distinctSpeedups();
        List<Speedup> each = speedups.stream()
                .flatMap(some -> some.all().stream())
                .sorted(Comparator.comparingDouble(one -> one.ratio().value()))
                .toList();
        return List.of(
                PluginStanding.table(recommendation.plugins()),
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
        Stream<Section> optional = Stream.concat(
                Stream.of(collectors(), Topic.SWEEPS.section(plan, SweepCharts.of(comparisons)))
                        .filter(section -> !section.figures().isEmpty()),
                Stream.of(Topic.PROFILES.section(plan, List.of(), profiles()))
                        .filter(section -> !section.tables().isEmpty()));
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

    private Table profiles() {
        List<Column<Tables.Row>> columns = Tables.place(comparisons, Tables.Row::comparison);
        Function<Tables.Row, CpuProfile> profile =
                row -> requireNonNull(row.cell().profile());
        columns.add(0, new Column<>("Subject", Tables.Row::subject));
        columns.add(Tables.column(Metric.NS_PER_OP));

        columns.add(new Column<>(
                "Time in the collector",
                profile.andThen(each -> Table.Value.number(each.pausedShare(), Units.percent(each.pausedShare())))));
        columns.add(Column.text("Hottest methods", profile.andThen(MatrixPage::hottest)));
        List<Tables.Row> rows = Tables.Row.of(comparisons).stream()
                .filter(row -> row.cell().profile() != null)
                .toList();
        return Table.of("hottest-methods", "Where each cell's time goes", false, rows, columns);
    }

    private static String hottest(CpuProfile profile) {
        return profile.hottest().stream()
                .map(method -> method.name() + " " + Math.round(100 * method.share()) + "%")
                .collect(Collectors.joining(", "));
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
        List<Figure> chart = speedups.isEmpty()
                ? List.of()
                : List.of(new SpeedupChart(speedups, ComparisonResult::workload, ComparisonResult::runtime)
                        .figure(
                                "speed-up_collectors",
                                title(speedups) + " at " + Units.count(size, "timer") + ", by collector",
                                Topic.SPEED_UP.notes(largest)));
        return Topic.COLLECTORS.section(
                run.info().plan(), chart, SpeedupTables.bySetup(group(comparisons, ComparisonResult::runtime)));
    }
}
