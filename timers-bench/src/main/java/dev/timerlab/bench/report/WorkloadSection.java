package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.report.Tables.Row;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Section.Foldout;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.WorkloadProfile;
import dev.timerlab.bench.result.WorkloadProfile.DelayBucket;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that a matrix run found on one workload: its cost against size, and then a foldout for each size. */
record WorkloadSection(Run run, List<ComparisonResult> comparisons) {
    private static final List<Metric> PAUSES = List.of(Metric.P999_TURN_NS, Metric.MAX_TURN_NS);
    private static final List<Metric> MEMORY = List.of(Metric.RETAINED_BYTES_PER_TIMER);

    /** A bucket of delays spans a quarter of a decade. */
    private static final double BUCKET_RATIO = StrictMath.pow(10, 0.25);

    Section section() {
        String name = comparisons.get(0).workload();
        Optional<WorkloadInfo> info = run.info().plan().workloads().stream()
                .filter(workload -> workload.name().equals(name))
                .findFirst();
        Stream<String> mix = run.profiles().stream()
                .filter(profile -> profile.workload().equals(name))
                .max(Comparator.comparingInt(WorkloadProfile::size))
                .stream()
                .map(WorkloadSection::mix);
        List<ComparisonResult> main = ComparisonResult.ofMainRuntime(comparisons);
        List<List<ComparisonResult>> sizes = group(
                comparisons.stream()
                        .sorted(Comparator.comparingInt(ComparisonResult::size))
                        .toList(),
                ComparisonResult::size);
        return new Section(
                "workload-" + Figure.name(name),
                name + info.map(workload -> ": " + workload.models()).orElse(""),
                Stream.concat(
                                info.stream()
                                        .map(workload ->
                                                workload.shape() + " One operation is " + workload.operation() + "."),
                                mix)
                        .toList(),
                main.stream().anyMatch(each -> !each.timed().isEmpty())
                        ? List.of(CostCharts.againstSize(main)
                                .tagged(Map.of("collector", main.get(0).key().collector())))
                        : List.of(),
                List.of(),
                IntStream.range(0, sizes.size())
                        .mapToObj(i -> size(sizes.get(i), i == sizes.size() - 1))
                        .toList());
    }

    /** The charts of single measures are drawn for the first collector alone, which keeps the page small. */
    private static Foldout size(List<ComparisonResult> runtimes, boolean open) {
        ComparisonResult first = runtimes.get(0);
        String id = Figure.name(first.workload(), Integer.toString(first.size()));
        Stream<Figure> charts = Stream.of(
                        SliceChart.of(first), chart(Topic.PAUSES, first, PAUSES), chart(Topic.MEMORY, first, MEMORY))
                .flatMap(Optional::stream)
                .map(figure -> figure.tagged(first.tags()));
        Stream<Figure> sideBySide = runtimes.size() > 1 ? Stream.of(CostCharts.byRuntime(runtimes)) : Stream.empty();
        return new Foldout(
                new Section(
                        "size-" + id,
                        Units.count(first.size(), "timer"),
                        List.of(),
                        Stream.concat(charts, sideBySide).toList(),
                        List.of(cells("cells-" + id, runtimes))),
                Map.of("timers", Units.count(first.size())),
                open);
    }

    private static Optional<Figure> chart(Topic topic, ComparisonResult comparison, List<Metric> metrics) {
        return MetricCharts.rows(comparison, metrics)
                .map(chart -> chart.figure(
                        comparison.chartName(topic.id(), comparison.workload(), Integer.toString(comparison.size())),
                        topic.title() + ": " + comparison.label(),
                        topic.notes(List.of(comparison))));
    }

    /** It has every metric that was measured, so a new metric needs no change here. */
    private static Table cells(String id, List<ComparisonResult> runtimes) {
        List<Column<Row>> columns = new ArrayList<>(List.of(new Column<>("Subject", Row::subject)));
        columns.addAll(Tables.runtime(runtimes, Row::comparison));
        columns.add(new Column<>(
                Metric.RESOLUTION_NS.title(),
                row -> Optional.ofNullable(row.cell().passes())
                        .map(passes -> Value.number(
                                (double) passes.resolutionNs(), row.comparison().resolution(row.cell())))
                        .orElse(Value.BLANK)));
        columns.addAll(Tables.headline(Metric.NS_PER_OP));
        columns.add(new Column<>(
                "Ratio to the lowest",
                row -> row.comparison()
                        .relative(row.cell())
                        .map(ratio -> Tables.ratio(ratio.value()))
                        .orElse(Value.BLANK)));
        columns.add(Column.text(
                "Outcome",
                row -> row.comparison().outcome(row.cell()).map(Outcome::label).orElse("")));
        List<Metric> others = new ArrayList<>(Metric.of(RunKind.MATRIX));
        others.removeAll(List.of(Metric.NS_PER_OP, Metric.RESOLUTION_NS, Metric.UNORDERED_TIES));
        columns.addAll(Tables.metrics(runtimes, others));
        return Table.of(id, "All figures for " + runtimes.get(0).place(), true, Row.of(runtimes), columns);
    }

    private static String mix(WorkloadProfile profile) {
        double all = (double) profile.schedules() + profile.reschedules() + profile.cancels() + profile.fires();
        List<String> shares = Stream.of(
                        Map.entry("schedules", profile.schedules()),
                        Map.entry("reschedules", profile.reschedules()),
                        Map.entry("cancellations", profile.cancels()),
                        Map.entry("firings", profile.fires()))
                .filter(kind -> kind.getValue() > 0)
                .map(kind -> Units.percent(kind.getValue() / all) + " " + kind.getKey())
                .toList();
        String mix = "At " + Units.count(profile.size(), "timer") + ", "
                + (shares.isEmpty() ? "it had no events." : "its events are " + Units.list(shares) + ".");
        if (profile.delays().isEmpty()) {
            return mix;
        }
        return mix + " At least nine in ten delays are between " + Units.duration(bucketAt(profile.delays(), 0.05))
                + " and " + Units.duration(BUCKET_RATIO * bucketAt(profile.delays(), 0.95)) + ".";
    }

    /** The start of the bucket that holds the delay below which a share of all delays lie. */
    private static double bucketAt(List<DelayBucket> buckets, double share) {
        double left = share
                * buckets.stream()
                        .mapToDouble(bucket -> (double) bucket.count())
                        .sum();
        for (DelayBucket bucket : buckets) {
            left -= (double) bucket.count();
            if (left <= 0) {
                return (double) bucket.fromNs();
            }
        }
        return (double) buckets.get(buckets.size() - 1).fromNs();
    }
}
