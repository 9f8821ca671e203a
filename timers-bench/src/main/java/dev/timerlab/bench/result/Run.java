package dev.timerlab.bench.result;

import dev.timerlab.bench.Role;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A run, finished or not: all that a report is made from.
 *
 * @param cells one for each cell of the plan, in its order
 * @param profiles at most one for each workload and size
 */
public record Run(RunInfo info, List<CellResult> cells, List<WorkloadProfile> profiles) {
    public Run {
        cells = List.copyOf(cells);
    }

    /** A run in which nothing has been measured. */
    public static Run unmeasured(RunInfo info) {
        List<CellResult> cells = info.plan().cells().stream()
                .map(cell -> CellResult.pending(cell, info.kind().headline(cell.comparison())))
                .toList();
        return new Run(info, cells, List.of());
    }

    /** The cells of each comparison, in the order of the plan. */
    public Map<Comparison, List<CellResult>> byComparison() {
        return cells.stream()
                .collect(Collectors.groupingBy(
                        result -> result.cell().comparison(), LinkedHashMap::new, Collectors.toList()));
    }

    /** The cells that have no final result here: those that are pending, and those of other shards. */
    public List<Cell> missing() {
        return Stream.concat(
                        cells.stream()
                                .filter(result -> result.status() == Status.PENDING)
                                .map(CellResult::cell),
                        info.plan().shard().others().stream().flatMap(group -> group.cells().stream()))
                .toList();
    }

    /** Whether a subject was wrong. Running out of time or memory is a result for a peer, but a failure for the library. */
    public boolean hasFailed() {
        return cells.stream().anyMatch(result -> switch (result.status()) {
            case FAILED -> true;
            case TIMEOUT, OUT_OF_MEMORY -> info.plan().roleOf(result.name()) == Role.LIBRARY;
            case OK, PENDING, SKIPPED, UNAVAILABLE -> false;
        });
    }
}
