package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import java.util.OptionalDouble;

/**
 * A cell in both runs.
 *
 * @param ratio its cost after over its cost before; {@link Mark#NONE} unless it was timed in both
 * @param drift the same ratio for the subjects that it is judged against, if it has any
 */
record Change(CellResult before, CellResult after, ChangeVerdict call, Mark ratio, OptionalDouble drift) {
    Cell cell() {
        return after.cell();
    }
}
