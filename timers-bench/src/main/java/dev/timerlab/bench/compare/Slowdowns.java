package dev.timerlab.bench.compare;

import dev.timerlab.bench.result.Cell;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;

/**
 * Finds the cells that are slower beyond doubt: by more than the threshold, after allowing for drift, for noise, and for the number
 * of chances that noise has had. A cell may show this alone, or together with its subject's other cells.
 */
final class Slowdowns {
    /** The chance of a false alarm that is shared among all cells, and again among all subjects. */
    private static final double RISK = 0.01;

    /** Subjects feel a drift unequally: from this much less than the controls do, to this much more. */
    private static final double SENSITIVITY = 0.5;

    /** A single fork can be far out, so alone it is given this standard error at least. */
    private static final double LONE_FORK = 0.3;

    private final List<Shift> shifts;
    private final Tolerance tolerance;
    private final Noise noise;
    private final boolean general;

    Slowdowns(List<Shift> shifts, Tolerance tolerance) {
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
        Collection<List<Shift>> subjects = Shift.by(shifts, Cell::queue).values();
        double alone = Statistics.errors(RISK / Math.max(1, shifts.size()));
        double together = Statistics.errors(RISK / Math.max(1, subjects.size()));
        Set<Cell> slower = new HashSet<>();
        for (List<Shift> subject : subjects) {
            boolean asAWhole = general || isSlower(subject, together);
            for (Shift shift : subject) {
                double error = Math.max(noise.error(shift), shift.error().isPresent() ? 0 : LONE_FORK);
                if (shift.log() > tolerance.logThreshold() && surplus(shift) > (asAWhole ? 0 : alone * error)) {
                    slower.add(shift.cell());
                }
            }
        }
        return slower;
    }

    private boolean isSlower(List<Shift> subject, double errors) {
        double[] surpluses = subject.stream().mapToDouble(this::surplus).toArray();
        double error = Math.sqrt(subject.stream()
                .mapToDouble(noise::error)
                .map(each -> each * each)
                .average()
                .orElse(0));
        int least = subject.stream().allMatch(shift -> shift.error().isPresent()) ? 2 : 3;
        return subject.size() >= least
                && DoubleStream.of(surpluses).average().orElse(0)
                        > errors * Math.max(error, Statistics.deviation(surpluses)) / Math.sqrt(subject.size());
    }

    /** What is left of a shift after the threshold, and after the most that drift can have added. */
    private double surplus(Shift shift) {
        double drift = general ? 0 : noise.drift(shift).orElse(tolerance.logDrift());
        return shift.log() - tolerance.logThreshold() - (drift + SENSITIVITY * Math.abs(drift));
    }
}
