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
import dev.timerlab.bench.result.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The charts of cost per operation. */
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

    /** For one workload and size, with a panel for each collector and JDK. */
    static Figure byRuntime(List<ComparisonResult> runtimes) {
        ComparisonResult first = runtimes.get(0);
        List<RowChart.Row> rows = ComparisonResult.subjects(runtimes).stream()
                .map(subject -> new RowChart.Row(
                        subject,
                        first.look(subject),
                        runtimes.stream()
                                .map(each ->
                                        each.cell(subject).map(CostCharts::cost).orElse(Mark.NONE))
                                .toList(),
                        ""))
                .toList();
        List<RowChart.Panel> panels = runtimes.stream()
                .map(each -> new RowChart.Panel(each.runtime(), "ns per operation (log scale)", true, Units::number))
                .toList();
        return new RowChart(panels, rows)
                .figure(
                        Figure.name(Topic.COLLECTORS.id(), first.workload(), Integer.toString(first.size())),
                        "Cost by collector: " + first.place(),
                        Topic.COLLECTORS.notes(runtimes));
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
}
