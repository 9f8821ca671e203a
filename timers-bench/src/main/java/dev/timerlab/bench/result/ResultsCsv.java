package dev.timerlab.bench.result;

import dev.timerlab.bench.BadInputException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes a matrix run's {@code results.csv}, which has a row for each cell.
 *
 * <p>Edits count. If the three columns of the cost disagree with {@code forks_ns} by more than rounding, they are used and
 * the report says so. A changed status is used too, and a cell whose row was deleted is missing.
 */
final class ResultsCsv {
    static final List<String> CELL_COLUMNS = List.of("queue", "workload", "size", "gc");

    private static final List<String> COST_COLUMNS = List.of("ns_per_op", "ns_low", "ns_high");
    private static final List<Metric> METRICS = Metric.of(RunKind.MATRIX).stream()
            .filter(metric -> metric != Metric.NS_PER_OP)
            .toList();
    /** Every file has these. The columns of later metrics may be absent. */
    private static final List<Metric> FORMAT_ONE_METRICS = METRICS.subList(0, METRICS.indexOf(Metric.CPU_NS_PER_OP));

    private static final String STATUS = "status";
    private static final String FORKS = "forks_ns";
    private static final String DETAIL = "detail";

    private static final double LEAST_NS = 1e-6;

    /** A cost that is this close to what its forks give was only rounded, as a spreadsheet does, and not edited. */
    static final double ROUNDING = 1e-3;

    private ResultsCsv() {}

    static String write(Run run) {
        return Spreadsheet.csv(
                header(METRICS), run.cells().stream().map(ResultsCsv::row).toList());
    }

    /** One result for each cell of the plan, in its order. A cell whose row was deleted is pending. */
    static List<CellResult> read(Path file, Plan plan) {
        Map<Cell, Timing> planned = new HashMap<>();
        plan.groups().forEach(group -> group.cells().forEach(cell -> planned.put(cell, group.timing())));
        Map<Cell, CellResult> found = new HashMap<>();
        CsvTable.read(file, header(FORMAT_ONE_METRICS), row -> {
            Cell cell = cell(row);
            Timing timing = planned.get(cell);
            if (timing == null) {
                throw new IllegalArgumentException(describe(cell) + " is not in the plan of run.json");
            }
            if (found.put(cell, result(row, cell, timing)) != null) {
                throw new IllegalArgumentException("a second row for " + describe(cell));
            }
        });
        if (found.isEmpty() && !planned.isEmpty()) {
            throw new BadInputException(
                    file + " has no row for " + describe(plan.cells().get(0)) + ", or for any other cell");
        }
        return plan.cells().stream()
                .map(cell -> found.getOrDefault(cell, CellResult.pending(cell, Metric.NS_PER_OP)))
                .toList();
    }

    static List<Object> fields(Cell cell) {
        Comparison comparison = cell.comparison();
        return List.of(cell.queue(), comparison.workload(), comparison.size(), comparison.gc());
    }

    static Cell cell(CsvTable.Row row) {
        return new Cell(row.text("queue"), new Comparison(row.text("workload"), row.whole("size"), row.text("gc")));
    }

    private static List<String> header(List<Metric> metrics) {
        return Stream.of(
                        CELL_COLUMNS,
                        List.of(STATUS),
                        COST_COLUMNS,
                        metrics.stream().map(Metric::column).toList(),
                        List.of(FORKS, DETAIL))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Object> row(CellResult result) {
        List<Object> row = new ArrayList<>(fields(result.cell()));
        row.add(result.status().label());
        row.addAll(result.status() == Status.OK ? parts(result.cost()) : List.of("", "", ""));
        row.addAll(Spreadsheet.fields(
                result.passes() == null ? Map.of() : result.passes().figures(), METRICS));
        row.add(result.values());
        row.add(result.detail());
        return row;
    }

    private static CellResult result(CsvTable.Row row, Cell cell, Timing timing) {
        Status status = row.oneOf(STATUS, List.of(Status.values()), Status::label, "a status");
        List<Double> values = row.numbers(FORKS);
        if (values.stream().anyMatch(value -> value < LEAST_NS)) {
            throw row.bad(FORKS, "a list of times of at least 0.000001 ns");
        }
        boolean enough = values.size() >= timing.forks();
        if (status == Status.OK
                && (values.size() < timing.leastForks() || values.size() > timing.forks() + timing.extraForks())) {
            throw new IllegalArgumentException("the status is ok, but forks_ns holds " + values.size() + " of the "
                    + timing.forks() + " planned forks");
        }
        Map<Metric, Double> figures = row.figures(METRICS);
        boolean checked = figures.containsKey(Metric.RESOLUTION_NS);
        if (status == Status.OK && !checked) {
            throw row.bad(Metric.RESOLUTION_NS.column(), "a resolution");
        }
        // A finished cell that was set back to pending by hand is to be measured again.
        List<Double> kept = status == Status.PENDING && enough ? List.of() : values;
        return new CellResult(
                cell,
                Metric.NS_PER_OP,
                status,
                row.text(DETAIL),
                kept.stream()
                        .map(value -> new Fork(Map.of(Metric.NS_PER_OP, value)))
                        .toList(),
                checked ? new Passes(figures) : null,
                status == Status.OK ? stated(row, Estimate.of(values)) : null,
                null);
    }

    /** The cost in the row, or null if it is what the forks give. */
    private static @Nullable Estimate stated(CsvTable.Row row, Estimate derived) {
        if (IntStream.range(0, 3)
                .allMatch(part ->
                        isRounded(row, COST_COLUMNS.get(part), parts(derived).get(part)))) {
            return null;
        }
        double value = time(row, "ns_per_op");
        boolean bare = row.field("ns_low").isBlank() && row.field("ns_high").isBlank();
        double low = bare ? value : time(row, "ns_low");
        double high = bare ? value : time(row, "ns_high");
        if (value < low || high < value) {
            throw row.bad("ns_per_op", "between ns_low and ns_high; change the three together");
        }
        // Forks that agree exactly give an interval of no width.
        return new Estimate(value, low, high, low < high || (!bare && derived.hasInterval()));
    }

    /** Whether a field is a value rounded to three significant digits or more. */
    private static boolean isRounded(CsvTable.Row row, String column, double value) {
        if (row.field(column).isBlank()) {
            return false;
        }
        BigDecimal written = row.number(column);
        double halfOfLastDigit = written.precision() < 3 ? 0 : written.ulp().doubleValue() / 2;
        return Math.abs(written.doubleValue() - value) <= Math.max(halfOfLastDigit, ROUNDING * value);
    }

    private static double time(CsvTable.Row row, String column) {
        double time = row.number(column).doubleValue();
        if (time < LEAST_NS) {
            throw row.bad(column, "a time of at least 0.000001 ns");
        }
        return time;
    }

    private static List<Double> parts(Estimate cost) {
        return List.of(cost.value(), cost.low(), cost.high());
    }

    private static String describe(Cell cell) {
        return String.format(
                Locale.ROOT, "%.200s on %.200s at %d under %.200s", fields(cell).toArray());
    }
}
