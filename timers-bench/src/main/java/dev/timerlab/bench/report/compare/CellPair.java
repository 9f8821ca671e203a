package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Ratio;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A cell's final results in two stored runs.
 *
 * @param peer whether the subject's code is neither the library's nor the user's, and so is taken to be unchanged
 */
record CellPair(CellResult before, CellResult after, boolean peer) {
    /** The cells that are finished in both runs, in the order of the later one. */
    static List<CellPair> of(Run before, Run after) {
        Map<Cell, CellResult> earlier = finished(before);
        List<CellPair> pairs = new ArrayList<>();
        finished(after).forEach((cell, result) -> {
            Role role = after.info().plan().roleOf(cell.queue());
            if (earlier.containsKey(cell)) {
                pairs.add(new CellPair(earlier.get(cell), result, role != Role.LIBRARY && role != Role.PLUGIN));
            }
        });
        return pairs;
    }

    /** A run's cells that are not pending, in its order. */
    static Map<Cell, CellResult> finished(Run run) {
        Map<Cell, CellResult> results = new LinkedHashMap<>();
        run.cells().stream()
                .filter(result -> result.status() != Status.PENDING)
                .forEach(result -> results.put(result.cell(), result));
        return results;
    }

    Cell cell() {
        return after.cell();
    }

    boolean isTimed() {
        return before.status() == Status.OK && after.status() == Status.OK;
    }

    /** The logarithm of the cost after over the cost before. */
    double log() {
        return StrictMath.log(after.cost().value() / before.cost().value());
    }

    /** The cost after over the cost before, with the machine's drift still in it. */
    Ratio ratio() {
        return Ratio.unpaired(
                after.cost(),
                after.forks().size(),
                before.cost(),
                before.forks().size());
    }

    /** How the ratio to another subject of the comparison changed. The machine's drift cancels out of it. */
    Ratio relativeTo(CellPair other) {
        Ratio earlier = before.ratioTo(other.before);
        Ratio later = after.ratioTo(other.after);
        boolean known = earlier.degrees() > 0 && later.degrees() > 0;
        return new Ratio(
                later.log() - earlier.log(),
                StrictMath.hypot(earlier.error(), later.error()),
                known ? earlier.degrees() + later.degrees() : 0);
    }
}
