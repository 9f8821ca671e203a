package dev.timerlab.bench.result;

import java.util.List;
import java.util.stream.Stream;

/**
 * A run, finished or not: all that a report is made from.
 *
 * @param cells one for each cell of the plan, in its order
 * @param profiles at most one for each workload and size
 */
public record Run(RunInfo info, List<CellResult> cells, List<WorkloadProfile> profiles) {
    /** The cells that have no final result here: those that are pending, and those of other shards. */
    public List<Cell> missing() {
        return Stream.concat(
                        cells.stream()
                                .filter(result -> result.status() == Status.PENDING)
                                .map(CellResult::cell),
                        info.plan().shard().others().stream().flatMap(group -> group.cells().stream()))
                .toList();
    }
}
