package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * How a cell that was timed in both runs moved.
 *
 * @param log the natural logarithm of its cost after over its cost before
 * @param error the standard error of that, from the two intervals; empty if either run has none
 * @param control whether the subject's code is not the user's or the library's, and so is taken to be unchanged
 */
record CostRatio(Cell cell, double log, OptionalDouble error, boolean control) {

    static CostRatio of(CellResult before, CellResult after, Role role) {
        Estimate then = before.cost();
        Estimate now = after.cost();
        OptionalDouble error = then.hasInterval() && now.hasInterval()
                ? OptionalDouble.of(StrictMath.hypot(
                        then.logError(before.forks().size()),
                        now.logError(after.forks().size())))
                : OptionalDouble.empty();
        return new CostRatio(after.cell(), StrictMath.log(now.value() / then.value()), error, isControl(role));
    }

    static boolean isControl(Role role) {
        return role != Role.LIBRARY && role != Role.PLUGIN;
    }

    /** With the runs exchanged. */
    CostRatio reversed() {
        return new CostRatio(cell, -log, error, control);
    }

    static <K> Map<K, List<CostRatio>> by(List<CostRatio> shifts, Function<Cell, K> key) {
        return shifts.stream()
                .collect(
                        Collectors.groupingBy(shift -> key.apply(shift.cell), LinkedHashMap::new, Collectors.toList()));
    }
}
