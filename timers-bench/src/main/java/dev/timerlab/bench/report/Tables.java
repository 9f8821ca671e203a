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
import java.util.function.DoubleFunction;
import java.util.function.Function;

/** The tables and columns that both kinds of report use. */
final class Tables {

    /** A longer table of problems starts folded, so that it does not push the rest of the report away. */
    private static final int ROWS_SHOWN = 5;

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

    /** Whether it ended without figures, though it should have had some. */
    static boolean hasProblem(CellResult cell) {
        return cell.status().isProblem();
    }

    /** A cell's headline figure, or its status if it has none that counts. */
    static String figureOrStatus(CellResult cell) {
        return cell.status() == Status.OK && Ranking.isSustained(cell)
                ? cell.headline().format(cell.cost().value())
                : status(cell);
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

    /** The columns that tell some comparisons apart, as a list that more can be added to. */
    static <T> List<Column<T>> place(List<ComparisonResult> comparisons, Function<T, ComparisonResult> comparison) {
        List<Column<T>> columns = new ArrayList<>();
        comparisons.stream().limit(1).forEach(first -> {
            List<Column<Comparison>> keys = keyColumns(first.info().kind());
            keys.subList(0, keys.size() - 1)
                    .forEach(column -> columns.add(column.from(comparison.andThen(ComparisonResult::key))));
        });
        columns.addAll(runtime(comparisons, comparison));
        return columns;
    }

    /** A column for the collector, and one for the JDK unless the run has just one. */
    static <T> List<Column<T>> runtime(List<ComparisonResult> comparisons, Function<T, ComparisonResult> comparison) {
        Column<T> collector =
                Column.text("Collector", comparison.andThen(each -> each.key().collector()));
        return comparisons.stream().allMatch(ComparisonResult::hasOnlyJdk)
                ? List.of(collector)
                : List.of(collector, Column.text("JDK", comparison.andThen(ComparisonResult::jdk)));
    }

    static Table problems(List<ComparisonResult> comparisons) {
        List<Column<Row>> columns = place(comparisons, Row::comparison);
        columns.add(0, new Column<>("Subject", Row::subject));
        columns.add(Column.text("Status", row -> status(row.cell())));
        columns.add(Column.text("Detail", row -> row.cell().detail()));
        List<Row> rows = Row.of(comparisons).stream()
                .filter(row -> hasProblem(row.cell()))
                .toList();
        return Table.of("problems", "Cells that ended without figures", rows.size() > ROWS_SHOWN, rows, columns);
    }

    /** The headline figure or else the status, then its interval and the number of forks that it rests on. */
    static List<Column<Row>> headline(Metric metric) {
        return List.of(
                new Column<>(
                        metric.title(),
                        row -> row.cell().status() == Status.OK
                                ? column(metric).value().apply(row)
                                : Value.text(status(row.cell()))),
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

    static Value ratio(double ratio) {
        return Value.number(ratio, Units.ratio(ratio) + "×");
    }

    static Value interval(Estimate estimate, DoubleFunction<String> format) {
        return estimate.hasInterval() ? Value.number(estimate.low(), Verdict.interval(estimate, format)) : Value.BLANK;
    }

    static Column<Row> column(Metric metric) {
        return new Column<>(
                metric.title(),
                row -> row.cell()
                        .estimate(metric)
                        .map(estimate -> Value.number(estimate.value(), metric.format(estimate.value())))
                        .orElse(Value.BLANK));
    }
}
