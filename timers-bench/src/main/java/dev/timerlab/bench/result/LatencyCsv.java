package dev.timerlab.bench.result;

import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.result.Plan.Group;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads and writes {@code latency.csv}, and writes {@code drop-ins.csv}. Each has a row for each fork. A fork that goes wrong is its cell's last. */
final class LatencyCsv {
    private static final List<String> FORK_COLUMNS = List.of("scenario", "subject", "round", "status", "detail");
    private static final List<Metric> METRICS = Metric.of(RunKind.LATENCY);
    private static final List<String> HEADER = header(METRICS);

    /** Every file has these. The columns of later metrics may be absent. */
    private static final List<String> REQUIRED = HEADER.subList(0, HEADER.indexOf(Metric.CPU_NS_PER_TIMER.column()));

    private static final List<Status> ENDINGS =
            List.copyOf(EnumSet.complementOf(EnumSet.of(Status.PENDING, Status.SKIPPED)));

    private LatencyCsv() {}

    /** The rows are in the order in which the forks ran. */
    static String write(Run run) {
        Map<Cell, CellResult> results = byCell(run);
        List<Metric> metrics = Metric.of(run.info().kind());
        List<List<Object>> rows = new ArrayList<>();
        for (Group group : run.info().plan().groups()) {
            for (int round = 0; round < group.timing().forks(); round++) {
                for (Cell cell : group.cellsInOrderOf(round)) {
                    CellResult result = requireNonNull(results.get(cell));
                    if (round < result.forks().size()) {
                        rows.add(row(
                                cell,
                                round,
                                Status.OK,
                                "",
                                Spreadsheet.fields(result.forks().get(round).figures(), metrics)));
                    } else if (round == result.forks().size() && result.status() != Status.PENDING) {
                        rows.add(row(
                                cell, round, result.status(), result.detail(), Spreadsheet.fields(Map.of(), metrics)));
                    }
                }
            }
        }
        return Spreadsheet.csv(header(metrics), rows);
    }

    static List<CellResult> read(Path file, RunInfo info) {
        Map<Cell, CellResult> results = byCell(Run.unmeasured(info));

        CsvTable.read(file, REQUIRED, row -> {
            Group group = row.oneOf(
                    "scenario", info.plan().groups(), each -> each.comparison().workload(), "in this run");
            Cell cell = row.oneOf("subject", group.cells(), Cell::queue, "in this scenario");
            results.put(cell, extended(requireNonNull(results.get(cell)), row, group.timing()));
        });
        return List.copyOf(results.values());
    }

    private static CellResult extended(CellResult result, CsvTable.Row row, Timing timing) {
        if (result.status() != Status.PENDING
                || row.whole("round") != result.forks().size() + 1) {
            throw new IllegalArgumentException("round " + row.whole("round") + " of " + result.name()
                    + " is repeated, out of order or not planned");
        }
        Status status = row.oneOf("status", ENDINGS, Status::label, "a fork's status");
        Fork fork = new Fork(row.figures(METRICS));
        if (status != Status.OK) {
            return result.endedAs(status, row.text("detail"));
        }
        if (fork.figure(result.headline()).isEmpty()) {
            throw new IllegalArgumentException(result.headline().column() + " is missing");
        }
        return result.withFork(fork, timing.forks());
    }

    private static List<Object> row(Cell cell, int round, Status status, String detail, List<?> figures) {
        List<Object> row =
                new ArrayList<>(List.of(cell.comparison().workload(), cell.queue(), round + 1, status.label(), detail));
        row.addAll(figures);
        return row;
    }

    private static List<String> header(List<Metric> metrics) {
        return Stream.concat(FORK_COLUMNS.stream(), metrics.stream().map(Metric::column))
                .toList();
    }

    private static Map<Cell, CellResult> byCell(Run run) {
        Map<Cell, CellResult> results = new LinkedHashMap<>();
        run.cells().forEach(result -> results.put(result.cell(), result));
        return results;
    }
}
