package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Calls each cell that has a final result in two runs. */
final class Changes {
    private static final double ERRORS_95 = Statistics.errors(0.025);

    /** Two one-sided tests at 5% show that a cell is the same. */
    private static final double ERRORS_90 = Statistics.errors(0.05);

    private final Tolerance tolerance;
    private final Noise noise;
    private final Slowdowns slowdowns;
    private final Slowdowns gains;
    private final List<CostRatio> shifts;
    private final List<Change> all = new ArrayList<>();

    Changes(Run before, Run after, Tolerance tolerance) {
        this.tolerance = tolerance;
        Plan plan = after.info().plan();
        Map<Cell, CellResult> then = finished(before);
        Map<Cell, CostRatio> timed = new LinkedHashMap<>();
        finished(after).forEach((cell, now) -> {
            CellResult was = then.get(cell);
            if (was != null && was.status() == Status.OK && now.status() == Status.OK) {
                timed.put(cell, CostRatio.of(was, now, plan.roleOf(cell.queue())));
            }
        });
        shifts = List.copyOf(timed.values());
        noise = new Noise(shifts);
        slowdowns = new Slowdowns(shifts, tolerance);
        gains = new Slowdowns(shifts.stream().map(CostRatio::reversed).toList(), tolerance);
        Map<Cell, ChangeVerdict> clear = new HashMap<>();
        slowdowns.cells().forEach(cell -> clear.put(cell, ChangeVerdict.SLOWER));
        gains.cells().forEach(cell -> clear.put(cell, ChangeVerdict.FASTER));
        finished(after).forEach((cell, now) -> {
            CellResult was = then.get(cell);
            CostRatio shift = timed.get(cell);
            if (was != null && shift != null) {
                ChangeVerdict call = clear.getOrDefault(
                        cell,
                        was.cost().equals(now.cost()) || isSame(shift)
                                ? ChangeVerdict.SAME
                                : ChangeVerdict.INCONCLUSIVE);
                all.add(new Change(
                        was,
                        now,
                        call,
                        ratio(shift),
                        noise.drift(shift).stream().map(StrictMath::exp).findAny()));
            } else if (was != null) {
                ChangeVerdict call = ChangeVerdict.ofStatuses(
                        was.status(), now.status(), CostRatio.isControl(plan.roleOf(cell.queue())));
                all.add(new Change(was, now, call, Mark.NONE, OptionalDouble.empty()));
            }
        });
    }

    /** A run's cells that are not pending, in its order. */
    static Map<Cell, CellResult> finished(Run run) {
        Map<Cell, CellResult> results = new LinkedHashMap<>();
        run.cells().stream()
                .filter(result -> result.status() != Status.PENDING)
                .forEach(result -> results.put(result.cell(), result));
        return results;
    }

    /** In the order of the later run. */
    List<Change> all() {
        return all;
    }

    List<CostRatio> shifts() {
        return shifts;
    }

    /** Whether the whole run moved, either way, by more than drift explains. */
    boolean areGeneral() {
        return slowdowns.areGeneral() || gains.areGeneral();
    }

    private boolean isSame(CostRatio shift) {
        return shift.error().isPresent()
                && Math.abs(shift.log()) + ERRORS_90 * noise.error(shift) <= tolerance.logThreshold();
    }

    private Mark ratio(CostRatio shift) {
        double radius = shift.error().isPresent() ? ERRORS_95 * noise.error(shift) : 0;
        return new Mark(
                StrictMath.exp(shift.log()),
                StrictMath.exp(shift.log() - radius),
                StrictMath.exp(shift.log() + radius));
    }
}
