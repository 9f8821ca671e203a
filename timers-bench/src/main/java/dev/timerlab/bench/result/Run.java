package dev.timerlab.bench.result;

import java.util.List;

/**
 * A run, finished or not: all that a report is made from.
 *
 * @param cells one for each cell of the plan, in its order
 * @param profiles at most one for each workload and size
 */
public record Run(RunInfo info, List<CellResult> cells, List<WorkloadProfile> profiles) {}
