package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.result.Cell;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Finds the cells that are slower beyond doubt: by more than the threshold, after allowing for drift, for noise, and for the number
 * of chances that noise has had. A cell may show this alone, or together with its subject's other cells.
 */
final class Slowdowns {
    /** The chance of a false alarm that is shared among all cells. It is the smaller, since one cell is more easily far out. */
    private static final double CELL_RISK = 0.01;

    /** The same, shared among all subjects. */
    private static final double SUBJECT_RISK = 0.05;

    /** Subjects feel a drift unequally: from this much less than the controls do, to this much more. */
    private static final double SENSITIVITY = 1.0 / 3;

    /** A single fork can be far out, so alone it is given this standard error at least. */
    private static final double LONE_FORK = 0.3;

    /** Keeps the weight of forks that agree exactly finite. */
    private static final double LEAST_ERROR = 0.001;

    private final List<CostRatio> shifts;
    private final Tolerance tolerance;
    private final Noise noise;
    private final boolean general;

    Slowdowns(List<CostRatio> shifts, Tolerance tolerance) {
        this.shifts = shifts;
        this.tolerance = tolerance;
        noise = new Noise(shifts);
        general = noise.allSlowerThan(tolerance.logDrift());
    }

    /** Whether the whole run slowed by more than drift explains. */
    boolean areGeneral() {
        return general;
    }

    Set<Cell> cells() {
        Collection<List<CostRatio>> subjects = CostRatio.by(shifts, Cell::queue).values();
        double alone = Statistics.errors(CELL_RISK / Math.max(1, shifts.size()));
        double together = Statistics.errors(SUBJECT_RISK / Math.max(1, subjects.size()));
        Set<Cell> slower = new HashSet<>();
        for (List<CostRatio> subject : subjects) {
            boolean asAWhole = general || isSlower(subject, together);
            for (CostRatio shift : subject) {
                double error = Math.max(noise.error(shift), shift.error().isPresent() ? 0 : LONE_FORK);
                if (shift.log() > tolerance.logThreshold()
                        && surplus(shift.log(), drift(shift)) > (asAWhole ? 0 : alone * error)) {
                    slower.add(shift.cell());
                }
            }
        }
        return slower;
    }

    /** Pools a subject's cells, the steadier ones weighing more. */
    private boolean isSlower(List<CostRatio> subject, double errors) {
        if (subject.size() < (subject.stream().allMatch(shift -> shift.error().isPresent()) ? 2 : 3)) {
            return false;
        }
        double log = mean(subject, CostRatio::log);
        double drift = mean(subject, this::drift);
        double expected = 1 / subject.stream().mapToDouble(this::weight).sum();
        double seen = mean(subject, shift -> StrictMath.pow(shift.log() - drift(shift) - (log - drift), 2))
                / (subject.size() - 1);
        return surplus(log, drift) > errors * Math.sqrt(Math.max(expected, seen));
    }

    private double mean(List<CostRatio> subject, ToDoubleFunction<CostRatio> value) {
        return subject.stream()
                        .mapToDouble(shift -> weight(shift) * value.applyAsDouble(shift))
                        .sum()
                / subject.stream().mapToDouble(this::weight).sum();
    }

    private double weight(CostRatio shift) {
        return StrictMath.pow(Math.max(LEAST_ERROR, noise.error(shift)), -2);
    }

    /** A cell that ran alone is allowed all the drift that there may be. */
    private double drift(CostRatio shift) {
        return general ? 0 : noise.drift(shift).orElse(tolerance.logDrift());
    }

    /** What is left of a shift after the threshold, and after the most that drift can have added. */
    private double surplus(double log, double drift) {
        return log - tolerance.logThreshold() - (drift + SENSITIVITY * Math.abs(drift));
    }
}
