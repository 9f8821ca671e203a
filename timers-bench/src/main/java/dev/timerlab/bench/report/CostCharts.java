package dev.timerlab.bench.report;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.LineChart;
import dev.timerlab.bench.chart.LineChart.Dot;
import dev.timerlab.bench.chart.LineChart.Line;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.RowChart;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The charts that have cost on their vertical axis. */
final class CostCharts {
    static final String COST = Metric.NS_PER_OP.title() + " (log scale)";

    private CostCharts() {}

    /** For one workload and collector, at ascending sizes. With one size, it has a row for each subject. */
    static Figure againstSize(List<ComparisonResult> sizes) {
        ComparisonResult first = sizes.get(0);
        String name = first.chartName(Topic.COST.id(), first.workload());
        Optional<RowChart> rows = MetricCharts.rows(first, List.of(Metric.NS_PER_OP));
        if (sizes.size() == 1 && rows.isPresent()) {
            return rows.get().figure(name, "Cost: " + first.label(), Topic.COST.notes(sizes));
        }
        Axis across =
                Axis.logAt(sizes.stream().map(each -> (double) each.size()).toList(), size -> Units.count((long) size));
        List<Line> lines = lines(sizes, across);
        String runtimes = Units.list(
                sizes.stream().map(ComparisonResult::runtime).distinct().toList());
        return new LineChart(across, "live timers (log scale)", costAxis(lines), COST, lines, "", true)
                .figure(
                        name,
                        Topic.COST.title() + ": " + first.workload() + ", " + runtimes,
                        Topic.COST.notes(sizes, CostCharts::size));
    }

    static Figure againstLateness(ComparisonResult comparison) {
        List<Line> lines = comparison.timed().stream()
                .map(cell -> new Line(
                        cell.name(),
                        comparison.look(cell.name()),
                        comparison.resolution(cell) + "; " + Units.rate(figure(cell, Metric.EMPTY_WAKEUPS_PER_OP)),
                        List.of(new Dot(figure(cell, Metric.MEAN_LATENESS_NS), cost(cell)))))
                .toList();
        double worst =
                lines.stream().mapToDouble(line -> line.dots().get(0).x()).max().orElse(0);
        // With nothing late, the axis spans a millisecond rather than fractions of a nanosecond.
        Axis across = Axis.linear(DoubleStream.of(worst > 0 ? Math.max(worst, 10) : 1e6), 4, Units::duration);
        return new LineChart(
                        across,
                        "mean lateness in virtual time",
                        costAxis(lines),
                        COST,
                        lines,
                        "resolution; empty wake-ups per operation",
                        false)
                .figure(
                        comparison.chartName(Topic.LATENESS.id(), comparison.workload()),
                        Topic.LATENESS.title() + ": " + comparison.label(),
                        Topic.LATENESS.notes(List.of(comparison), CostCharts::size));
    }

    /** A line of costs for each subject that was timed. Each comparison has a tick of the axis. */
    static List<Line> lines(List<ComparisonResult> comparisons, Axis across) {
        List<Line> lines = new ArrayList<>();
        for (String subject : ComparisonResult.subjects(comparisons)) {
            List<Dot> dots = IntStream.range(0, comparisons.size())
                    .mapToObj(i -> new Dot(
                            across.ticks().get(i),
                            comparisons
                                    .get(i)
                                    .cell(subject)
                                    .map(CostCharts::cost)
                                    .orElse(Mark.NONE)))
                    .toList();
            if (dots.stream().anyMatch(dot -> dot.y().isPresent())) {
                lines.add(new Line(
                        subject,
                        comparisons.get(0).look(subject),
                        ComparisonResult.resolution(comparisons, subject),
                        dots));
            }
        }
        return lines;
    }

    static Mark cost(CellResult cell) {
        return MetricCharts.mark(cell, Metric.NS_PER_OP);
    }

    static Axis costAxis(List<Line> lines) {
        return Axis.log(extent(lines), 9, Units::number);
    }

    static DoubleStream extent(List<Line> lines) {
        return Mark.extent(lines.stream().flatMap(line -> line.dots().stream()).map(Dot::y));
    }

    static String size(Comparison comparison) {
        return Units.count(comparison.size());
    }

    private static double figure(CellResult cell, Metric metric) {
        return cell.estimate(metric).map(Estimate::value).orElse(0.0);
    }
}
