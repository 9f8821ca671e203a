package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.report.Tables.Row;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.WorkloadProfile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The sections of a matrix run's report, in order. */
record MatrixPage(Run run, List<ComparisonResult> comparisons) {
    static final String TITLE = "Which timer queue to use";

    private static final List<Metric> CPU = List.of(Metric.NS_PER_OP, Metric.CPU_NS_PER_OP);
    private static final List<Metric> PAUSES = List.of(Metric.P999_TURN_NS, Metric.MAX_TURN_NS, Metric.GC_TURN_NS);
    private static final List<Metric> MEMORY = List.of(Metric.RETAINED_BYTES_PER_TIMER, Metric.ALLOC_BYTES_PER_OP);
    private static final List<Metric> LATENESS =
            List.of(Metric.MEAN_LATENESS_NS, Metric.MAX_LATENESS_NS, Metric.EMPTY_WAKEUPS_PER_OP);

    private static final Column<Row> RESOLUTION = new Column<>(
            Metric.RESOLUTION_NS.title(),
            row -> Optional.ofNullable(row.cell().passes())
                    .map(passes -> Value.number(
                            (double) passes.resolutionNs(), row.comparison().resolution(row.cell())))
                    .orElse(Value.BLANK));

    Table answers() {
        List<Column<ComparisonResult>> columns = Tables.place(RunKind.MATRIX, comparison -> comparison);
        for (Precision precision : Precision.values()) {
            columns.add(new Column<>(
                    "Fastest " + precision.label(),
                    comparison -> precision.verdict(comparison).value()));
        }
        return Table.of("answers", "By workload and size", false, comparisons, columns);
    }

    /** Those between the answer and the method. */
    List<Section> sections() {
        Plan plan = run.info().plan();
        List<List<ComparisonResult>> series =
                group(comparisons, comparison -> List.of(comparison.workload(), comparison.runtime())).stream()
                        .filter(sizes -> largestTimed(sizes).isPresent())
                        .toList();
        List<ComparisonResult> largest =
                series.stream().flatMap(sizes -> largestTimed(sizes).stream()).toList();
        List<Figure> heatMaps = group(comparisons, ComparisonResult::runtime).stream()
                .flatMap(same -> HeatMap.of(same).stream())
                .toList();
        List<Figure> cpu = ComparisonResult.measured(comparisons, CPU).equals(CPU)
                ? rowCharts(Topic.CPU, largest, CPU)
                : List.of();
        Stream<Section> charted = Stream.of(
                        Topic.SWEEPS.section(plan, SweepCharts.of(comparisons)),
                        Topic.COST.section(
                                plan,
                                series.stream().map(CostCharts::againstSize).toList()),
                        Topic.SLICES.section(
                                plan,
                                largest.stream()
                                        .flatMap(each -> SliceChart.of(each).stream())
                                        .toList()),
                        Topic.CPU.section(plan, cpu),
                        Topic.PAUSES.section(
                                plan,
                                rowCharts(Topic.PAUSES, largest, PAUSES),
                                table("turns", "Pauses of every cell", PAUSES)),
                        Topic.MEMORY.section(
                                plan,
                                rowCharts(Topic.MEMORY, largest, MEMORY),
                                table("bytes", "Memory of every cell", MEMORY)),
                        Topic.LATENESS.section(
                                plan,
                                largest.stream()
                                        .map(CostCharts::againstLateness)
                                        .toList(),
                                table("late", "Lateness of every cell", LATENESS)))
                .filter(section -> !section.figures().isEmpty());
        List<Section> sections = new ArrayList<>(List.of(Topic.RELATIVE_COST.section(plan, heatMaps, costs())));
        charted.forEach(sections::add);
        sections.add(workloads());
        return sections;
    }

    /** It also has every metric that no other table shows, so a new metric needs no change here. */
    private Table costs() {
        List<Metric> others = new ArrayList<>(Metric.of(RunKind.MATRIX));
        Stream.of(List.of(Metric.NS_PER_OP, Metric.RESOLUTION_NS), PAUSES, MEMORY, LATENESS)
                .forEach(others::removeAll);
        List<Column<Row>> columns = new ArrayList<>(List.of(RESOLUTION));
        columns.addAll(Tables.headline(Metric.NS_PER_OP));
        columns.add(new Column<>(
                "Ratio to the lowest",
                row -> row.comparison().relative(row.cell()).map(Tables::ratio).orElse(Value.BLANK)));
        columns.add(new Column<>(
                "Interval of the ratio",
                row -> row.comparison()
                        .relative(row.cell())
                        .map(ratio -> Tables.interval(ratio, Units::ratio))
                        .orElse(Value.BLANK)));
        columns.add(Column.text(
                "Outcome",
                row -> row.comparison().outcome(row.cell()).map(Outcome::label).orElse("")));
        columns.addAll(Tables.metrics(comparisons, others));
        return Tables.cells(RunKind.MATRIX, "costs", "Cost of every cell", true, Row.of(comparisons), columns);
    }

    private Table table(String id, String title, List<Metric> metrics) {
        List<Column<Row>> columns = new ArrayList<>(List.of(RESOLUTION));
        columns.addAll(Tables.metrics(comparisons, metrics));
        return Tables.cells(RunKind.MATRIX, id, title, true, Row.of(comparisons), columns);
    }

    private Section workloads() {
        Plan plan = run.info().plan();
        List<Figure> figures = group(run.profiles(), WorkloadProfile::workload).stream()
                .map(same -> WorkloadChart.of(Collections.max(same, Comparator.comparingInt(WorkloadProfile::size))))
                .toList();
        List<Column<WorkloadInfo>> shapes = List.of(
                Column.text("Workload", WorkloadInfo::name),
                Column.text("Models", WorkloadInfo::models),
                Column.text("Shape", WorkloadInfo::shape),
                Column.text("One operation", WorkloadInfo::operation));
        List<Column<WorkloadProfile>> operations = List.of(
                Column.text("Workload", WorkloadProfile::workload),
                Column.count("Timers", WorkloadProfile::size),
                Column.count("Schedules", WorkloadProfile::schedules),
                Column.count("Reschedules", WorkloadProfile::reschedules),
                Column.count("Cancels", WorkloadProfile::cancels),
                Column.count("Fires", WorkloadProfile::fires));
        return Topic.WORKLOADS.section(
                plan,
                figures,
                Table.of("shapes", "What each one does", false, plan.workloads(), shapes),
                Table.of("operations", "Operations during each check", true, run.profiles(), operations));
    }

    private static List<Figure> rowCharts(Topic topic, List<ComparisonResult> comparisons, List<Metric> metrics) {
        return comparisons.stream()
                .flatMap(comparison -> MetricCharts.rows(comparison, metrics).stream()
                        .map(chart -> chart.figure(
                                comparison.chartName(topic.id(), comparison.workload()),
                                topic.title() + ": " + comparison.label(),
                                topic.notes(List.of(comparison)))))
                .toList();
    }

    private static Optional<ComparisonResult> largestTimed(List<ComparisonResult> sizes) {
        return sizes.stream()
                .filter(comparison -> !comparison.timed().isEmpty())
                .max(Comparator.comparingInt(ComparisonResult::size));
    }
}
