package dev.timerlab.bench.report.latency;

import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.RowChart;
import dev.timerlab.bench.chart.Shape;
import dev.timerlab.bench.latency.result.Cell;
import dev.timerlab.bench.report.Looks;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A contest's charts and its table. */
final class ScenarioSection {
    /** As in the matrix, ours are solid and no two share a marker. A queue keeps the look that it has there. */
    private static final Map<String, Look> LOOKS = Map.ofEntries(
            Map.entry("loop-park", new Look(0x0072B2, Shape.CIRCLE, true)),
            Map.entry("loop-selector", new Look(0x56B4E9, Shape.SQUARE, true)),
            Map.entry("loop-timerfd", new Look(0x009E73, Shape.UP, true)),
            Map.entry("loop-timerfd-selector", new Look(0xCC79A7, Shape.DOWN, true)),
            Map.entry("timer-scheduler", new Look(0xD55E00, Shape.PENTAGON, true)),
            Map.entry("netty-timer", new Look(0xE69F00, Shape.DIAMOND, true)),
            Map.entry("sleep-poll", new Look(0x888888, Shape.RIGHT, false)),
            Map.entry("jdk-executor", new Look(0x000000, Shape.CIRCLE, false)),
            Map.entry("jdk-executor-default", new Look(0x999933, Shape.SQUARE, false)),
            Map.entry("fork-join-pool", new Look(0x117733, Shape.UP, false)),
            Map.entry("hashed-wheel-timer-100ms", new Look(0xAA4499, Shape.DOWN, false)),
            Map.entry("hashed-wheel-timer-1ms", new Look(0x332288, Shape.DIAMOND, false)),
            Map.entry("kafka-timer", new Look(0x882255, Shape.LEFT, false)));

    private ScenarioSection() {}

    static Value subject(String name) {
        return Value.subject(name, look(name));
    }

    static List<Figure> figures(Contest contest) {
        if (contest.cells().stream().noneMatch(Cell::isOk)) {
            return List.of();
        }
        return Column.charted(contest.scenario()).stream()
                .map(columns -> figure(contest, columns))
                .toList();
    }

    static Table table(Contest contest) {
        List<Column> columns = Column.tabled(contest.scenario());
        List<String> header = new ArrayList<>(List.of("Subject", "Status"));
        columns.forEach(column -> header.add(column.title()));
        List<List<Value>> rows = new ArrayList<>();
        for (Cell cell : contest.cells()) {
            List<Value> row = new ArrayList<>(List.of(subject(cell.subject()), Value.text(status(cell))));
            columns.forEach(column -> row.add(value(cell, column, column.equals(columns.get(0)))));
            rows.add(row);
        }
        String label = contest.scenario().label();
        return new Table("table-" + label, contest.title() + " (" + label + ")", true, header, rows);
    }

    private static Value value(Cell cell, Column column, boolean withInterval) {
        return cell.estimate(column.metric())
                .map(figure -> Value.number(
                        figure.value(), withInterval ? column.withInterval(figure) : column.format(figure.value())))
                .orElse(Value.text("–"));
    }

    private static Figure figure(Contest contest, List<Column> columns) {
        List<RowChart.Panel> panels =
                columns.stream().map(ScenarioSection::panel).toList();
        List<RowChart.Row> rows = contest.cells().stream()
                .map(cell -> new RowChart.Row(
                        cell.subject(),
                        look(cell.subject()),
                        columns.stream().map(column -> mark(cell, column)).toList(),
                        note(cell, columns)))
                .toList();
        boolean isCost = !columns.contains(Column.headline(contest.scenario()));
        int forks = contest.group().forks();
        String intervals =
                forks == 1 ? "One fork, so no intervals." : "Lines are 95% intervals from " + forks + " forks.";
        return new RowChart(panels, rows)
                .figure(
                        Figure.name(contest.scenario().label(), isCost ? "cost" : "figures"),
                        contest.title() + (isCost ? ": what it costs" : ""),
                        List.of(Method.load(contest) + " " + intervals + " Solid markers are TimerLab's."));
    }

    /** CPU is drawn in per cent, since a linear axis reaches at least 1. */
    private static RowChart.Panel panel(Column column) {
        String unit = column.isTime() ? "log scale" : column.isCpu() ? "of one core" : "";
        return new RowChart.Panel(column.title(), unit, column.isTime(), drawn -> column.format(drawn / scale(column)));
    }

    private static double scale(Column column) {
        return column.isCpu() ? 100 : 1;
    }

    private static Mark mark(Cell cell, Column column) {
        double scale = scale(column);
        return cell.estimate(column.metric())
                .map(figure -> new Mark(scale * figure.value(), scale * figure.low(), scale * figure.high()))
                .orElse(Mark.NONE);
    }

    private static String note(Cell cell, List<Column> columns) {
        if (!cell.isOk() || Contest.hoards(cell)) {
            return status(cell);
        }
        return columns.stream().allMatch(column -> mark(cell, column).isPresent()) ? "" : "not counted here";
    }

    private static String status(Cell cell) {
        return Contest.hoards(cell) ? "not sustained" : cell.ending().label();
    }

    private static Look look(String name) {
        return Objects.requireNonNull(
                LOOKS.getOrDefault(name, Looks.of(List.of(name)).get(name)));
    }
}
