package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import java.util.Optional;

/**
 * A cell before and after.
 *
 * @param cell in a race, its queue is named without the build
 * @param ratio the cost after over the cost before, divided by the drift; empty unless it was timed both times
 * @param drift after over before for the subject that it is judged against; empty if there is none
 */
record Change(
        Cell cell,
        CellResult before,
        CellResult after,
        ChangeVerdict verdict,
        Optional<Estimate> ratio,
        Optional<Double> drift) {

    /** For a cell that lacks a time before, after or both. */
    static Change untimed(Cell cell, CellResult before, CellResult after, boolean peer) {
        ChangeVerdict verdict = ChangeVerdict.ofStatuses(before.status(), after.status(), peer);
        return new Change(cell, before, after, verdict, Optional.empty(), Optional.empty());
    }
}
