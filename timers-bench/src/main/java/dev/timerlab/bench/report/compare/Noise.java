package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Comparison;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What two runs tell of their own noise and drift, in natural logarithms. */
final class Noise {
    /** The least standard error that a cell with no interval is given. */
    private static final double WITHOUT_INTERVAL = 0.1;

    /** Without intervals, a whole run's move is believed only from this many cells. */
    private static final int CELLS_FOR_A_SCATTER = 4;

    private static final int ENOUGH_DIFFERENCES = 16;

    /** Errors and unevenness that are both beyond this mark an overloaded machine, which can slow a run by any factor. */
    private static final double OVERLOADED = 0.08;

    private final List<CostRatio> shifts;
    private final Map<Comparison, List<CostRatio>> comparisons;
    private final double typicalError;
    private final Map<String, Double> scatters = new HashMap<>();

    Noise(List<CostRatio> shifts) {
        this.shifts = shifts;
        comparisons = CostRatio.by(shifts, Cell::comparison);
        typicalError = Statistics.median(shifts.stream().flatMapToDouble(shift -> shift.error().stream()));
        Map<String, List<CostRatio>> subjects = CostRatio.by(shifts, Cell::queue);
        double overall = scatter(subjects.values());
        // In a small run, a subject's own change would pass for the scatter.
        subjects.forEach((name, own) -> scatters.put(
                name,
                shifts.size() - subjects.size() >= ENOUGH_DIFFERENCES
                        ? overall
                        : scatter(subjects.values().stream()
                                .filter(other -> !other.equals(own))
                                .toList())));
    }

    /**
     * A cell's standard error. Three forks often agree by luck, and miss what changes only between runs, so it is never less than
     * the typical cell's, nor than the scatter that the two runs really show.
     */
    double error(CostRatio shift) {
        return Math.max(
                shift.error().orElse(WITHOUT_INTERVAL),
                Math.max(typicalError, scatters.getOrDefault(shift.cell().queue(), 0.0)));
    }

    /** How the machine moved during a cell's comparison: as the controls did, or failing those the other subjects; empty if it ran alone. */
    OptionalDouble drift(CostRatio shift) {
        List<CostRatio> others = comparisons.getOrDefault(shift.cell().comparison(), List.of()).stream()
                .filter(other -> !other.equals(shift))
                .toList();
        List<CostRatio> controls = others.stream().filter(CostRatio::control).toList();
        return others.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(median(shift.control() || controls.isEmpty() ? others : controls));
    }

    /**
     * Whether nearly every cell, controls included, slowed by more than a bound. Controls cannot tell a slower machine from slower
     * shared code. But a busy machine slows cells unevenly, so an even move beyond the bound is not put down to it.
     */
    boolean allSlowerThan(double bound) {
        double middle = median(shifts);
        double[] logs = shifts.stream().mapToDouble(CostRatio::log).toArray();
        List<CostRatio> controls = shifts.stream().filter(CostRatio::control).toList();
        double least = controls.isEmpty() ? middle : Math.min(middle, median(controls));
        if (2 * shifts.stream().filter(shift -> shift.error().isPresent()).count() <= shifts.size()) {
            return shifts.size() >= CELLS_FOR_A_SCATTER && least - 8 * Statistics.deviation(logs) > bound;
        }
        double unevenness = Statistics.robustDeviation(DoubleStream.of(logs).map(log -> log - middle));
        if (Math.min(Statistics.deviation(logs), typicalError) > OVERLOADED) {
            return false;
        }
        // The fewer the cells, the less their evenness says, and the tighter their intervals must be.
        return least - Math.max(3 * unevenness, (2 + 6.0 / shifts.size()) * typicalError) > bound;
    }

    static double median(List<CostRatio> shifts) {
        return Statistics.median(shifts.stream().mapToDouble(CostRatio::log));
    }

    /** From the differences between a subject's cells, in which a true change of the subject cancels out; less the drift, if that explains some. */
    private double scatter(Collection<List<CostRatio>> subjects) {
        return Math.min(
                scatter(subjects, CostRatio::log),
                scatter(subjects, shift -> shift.log() - drift(shift).orElse(0)));
    }

    private static double scatter(Collection<List<CostRatio>> subjects, ToDoubleFunction<CostRatio> value) {
        return Statistics.robustDeviation(subjects.stream()
                .flatMapToDouble(same -> IntStream.range(1, same.size())
                        .mapToDouble(i -> (value.applyAsDouble(same.get(i)) - value.applyAsDouble(same.get(i - 1)))
                                / Math.sqrt(2))));
    }
}
