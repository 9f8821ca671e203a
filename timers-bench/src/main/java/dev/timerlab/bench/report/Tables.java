package dev.timerlab.bench.report;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.Function;

/** The tables and columns that both kinds of report use. */
final class Tables {
    private static final Set<Status> WITHOUT_PROBLEM = Set.of(Status.OK, Status.PENDING, Status.SKIPPED);

    /** What a row stands for in a table of cells. */
    record Row(ComparisonResult comparison, CellResult cell) {
        static List<Row> of(List<ComparisonResult> comparisons) {
            return comparisons.stream()
                    .flatMap(comparison -> comparison.cells().stream().map(cell -> new Row(comparison, cell)))
                    .toList();
        }

        Value subject() {
            return Value.subject(cell.name(), comparison.look(cell.name()));
        }
    }

    private Tables() {}

    /** A cell's status, unless it has a rate that does not count. */
    static String status(CellResult cell) {
        return Ranking.isSustained(cell) ? cell.status().label() : "not sustained";
    }

    /** A cell's headline figure, or its status if it has none. */
    static String figureOrStatus(CellResult cell) {
        return cell.status() == Status.OK
                ? cell.headline().format(cell.cost().value())
                : cell.status().label();
    }

    /** The columns that name a comparison. */
    static List<Column<Comparison>> keyColumns(RunKind kind) {
        Column<Comparison> collector = Column.text("Collector", Comparison::collector);
        return kind == RunKind.LATENCY
                ? List.of(Column.text("Scenario", Comparison::workload), collector)
                : List.of(
                        Column.text("Workload", Comparison::workload),
                        Column.count("Timers", Comparison::size),
                        collector);
    }

    /** The columns that say what was compared and on which JDK, as a list that more can be added to. */
    static <T> List<Column<T>> place(RunKind kind, Function<T, ComparisonResult> comparison) {
        List<Column<T>> columns = new ArrayList<>();
        keyColumns(kind).forEach(column -> columns.add(column.from(comparison.andThen(ComparisonResult::key))));
        columns.add(Column.text("JDK", comparison.andThen(ComparisonResult::jdk)));
        return columns;
    }

    /** A row for each cell: its subject, its comparison and its status, and then further columns. */
    static Table cells(
            RunKind kind, String id, String title, boolean folded, List<Row> rows, List<Column<Row>> further) {
        List<Column<Row>> columns = place(kind, Row::comparison);
        columns.add(0, new Column<>("Subject", Row::subject));
        columns.add(Column.text("Status", row -> status(row.cell())));
        columns.addAll(further);
        return Table.of(id, title, folded, rows, columns);
    }

    static Table problems(RunKind kind, List<ComparisonResult> comparisons) {
        List<Row> rows = Row.of(comparisons).stream()
                .filter(row -> !WITHOUT_PROBLEM.contains(row.cell().status()))
                .toList();
        return cells(
                kind,
                "problems",
                "Cells that ended without figures",
                false,
                rows,
                List.of(Column.text("Detail", row -> row.cell().detail())));
    }

    /** The headline figure with its interval, and the number of forks that it rests on. */
    static List<Column<Row>> headline(Metric metric) {
        return List.of(
                column(metric),
                new Column<>(
                        "95% interval",
                        row -> row.cell()
                                .estimate(metric)
                                .map(estimate -> interval(estimate, metric::format))
                                .orElse(Value.BLANK)),
                Column.count("Forks", row -> row.cell().forks().size()));
    }

    /** A column for each of the metrics that these comparisons measured. */
    static List<Column<Row>> metrics(List<ComparisonResult> comparisons, List<Metric> metrics) {
        return ComparisonResult.measured(comparisons, metrics).stream()
                .map(Tables::column)
                .toList();
    }

    static Value ratio(Estimate ratio) {
        return Value.number(ratio.value(), Units.ratio(ratio.value()) + "×");
    }

    static Value interval(Estimate estimate, DoubleFunction<String> format) {
        return estimate.hasInterval() ? Value.number(estimate.low(), Verdict.interval(estimate, format)) : Value.BLANK;
    }

    private static Column<Row> column(Metric metric) {
        return new Column<>(
                metric.title(),
                row -> row.cell()
                        .estimate(metric)
                        .map(estimate -> Value.number(estimate.value(), metric.format(estimate.value())))
                        .orElse(Value.BLANK));
    }
}
