package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.RowChart;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Status;
import java.util.List;
import java.util.Optional;

/** Turns the metrics of either kind of run into marks, and into charts with a row for each subject. */
final class MetricCharts {
    private MetricCharts() {}

    static Mark mark(CellResult cell, Metric metric) {
        double scale = scale(metric);
        return cell.estimate(metric)
                .map(figure -> new Mark(scale * figure.value(), scale * figure.low(), scale * figure.high()))
                .orElse(Mark.NONE);
    }

    /** A panel for each of the metrics that the comparison measured; empty if it measured none. */
    static Optional<RowChart> rows(ComparisonResult comparison, List<Metric> wanted) {
        List<Metric> metrics = ComparisonResult.measured(List.of(comparison), wanted);
        List<RowChart.Row> rows = comparison.byRole().stream()
                .map(cell -> new RowChart.Row(
                        cell.name(),
                        comparison.look(cell.name()),
                        metrics.stream().map(metric -> mark(cell, metric)).toList(),
                        note(comparison, cell, metrics)))
                .toList();
        return metrics.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new RowChart(metrics.stream().map(MetricCharts::panel).toList(), rows));
    }

    private static RowChart.Panel panel(Metric metric) {
        boolean isTime = metric.unit() == Metric.Unit.DURATION || metric.unit() == Metric.Unit.NANOS_PER_OP;
        String unit = switch (metric.unit()) {
            case DURATION, NANOS_PER_OP -> "log scale";
            case BYTES -> "bytes";
            case CORES -> "of one core";
            case COUNT, THROUGHPUT, SHARE -> "";
        };
        return new RowChart.Panel(metric.title(), unit, isTime, drawn -> metric.format(drawn / scale(metric)));
    }

    /** Shares are drawn in per cent, because a linear axis reaches at least 1. */
    private static double scale(Metric metric) {
        return metric.unit() == Metric.Unit.CORES || metric.unit() == Metric.Unit.SHARE ? 100 : 1;
    }

    /** Why a mark is missing or does not count. Otherwise it is the resolution, which a cost must be read with. */
    private static String note(ComparisonResult comparison, CellResult cell, List<Metric> metrics) {
        if (cell.status() != Status.OK || !Ranking.isSustained(cell)) {
            return Tables.status(cell);
        }
        return metrics.stream()
                .filter(metric -> cell.estimate(metric).isEmpty())
                .findFirst()
                .map(missing -> "not measured")
                .orElse(metrics.contains(Metric.NS_PER_OP) ? comparison.resolution(cell) : "");
    }
}
