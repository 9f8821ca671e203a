package dev.timerlab.bench.report.compare;

import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Ratio;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Judges two stored runs. They were made at different times, so each cell is judged by its ratio to a subject that ran
 * beside it. Subjects also feel a change of the machine unequally, which no interval shows. So a cell must clearly exceed
 * the threshold, where in a race it need only clearly differ and be past the threshold.
 */
final class RunChanges {
    /** One fork shows no scatter, so a change is assumed to have this standard error, with the long tails of few degrees. */
    private static final Ratio ONE_FORK = new Ratio(0, 0.15, 3);

    private final Tolerance tolerance;
    private final List<CellPair> timed;
    private final Drift drift;

    /** The median cell's standard error. Among many comparisons, the forks of some agree by luck, so none gets less. */
    private final double typicalError;

    private final Set<Cell> slower;
    private final Set<Cell> faster;
    private final List<Change> all;

    RunChanges(List<CellPair> pairs, Tolerance tolerance) {
        this.tolerance = tolerance;
        timed = pairs.stream().filter(CellPair::isTimed).toList();
        drift = new Drift(timed, tolerance);
        typicalError = timed.stream()
                .mapToDouble(pair -> net(pair).error())
                .sorted()
                .skip(timed.size() / 2)
                .findFirst()
                .orElse(0);
        slower = clearly(Outcome.SLOWER);
        faster = clearly(Outcome.FASTER);
        all = pairs.stream().map(this::change).toList();
    }

    List<Change> all() {
        return all;
    }

    Drift drift() {
        return drift;
    }

    private Change change(CellPair pair) {
        if (!pair.isTimed()) {
            return Change.untimed(pair.cell(), pair.before(), pair.after(), pair.peer());
        }
        Optional<Double> moved = drift.referenceFor(pair).map(reference -> StrictMath.exp(reference.log()));
        return new Change(
                pair.cell(),
                pair.before(),
                pair.after(),
                verdict(pair),
                Optional.of(net(pair).estimate()),
                moved);
    }

    private ChangeVerdict verdict(CellPair pair) {
        if (slower.contains(pair.cell())) {
            return ChangeVerdict.SLOWER;
        }
        if (faster.contains(pair.cell())) {
            return ChangeVerdict.FASTER;
        }
        boolean believable = drift.referenceFor(pair).stream()
                .allMatch(reference -> Math.abs(reference.log()) <= tolerance.logDrift());
        boolean same = pair.before().cost().equals(pair.after().cost())
                || (believable && SharedRisk.isWithin(net(pair), tolerance.threshold()));
        return same ? ChangeVerdict.SAME : ChangeVerdict.INCONCLUSIVE;
    }

    /** The cells that are past the threshold in one direction, and clearly so either alone or with their subject's others. */
    private Set<Cell> clearly(Outcome direction) {
        int sign = direction == Outcome.SLOWER ? 1 : -1;
        Map<Cell, Ratio> cells = new LinkedHashMap<>();
        Map<String, List<Ratio>> bySubject = new LinkedHashMap<>();
        for (CellPair pair : timed) {
            Ratio excess = excess(pair, sign);
            cells.put(pair.cell(), excess);
            bySubject
                    .computeIfAbsent(pair.cell().queue(), any -> new ArrayList<>())
                    .add(excess);
        }
        Map<String, Ratio> subjects = new LinkedHashMap<>();
        bySubject.values().removeIf(excesses -> excesses.size() < 2);
        bySubject.forEach((subject, excesses) -> subjects.put(subject, mean(excesses)));
        // Where there are two kinds of test, each gets half of the risk.
        double risk = subjects.isEmpty() ? SharedRisk.TOTAL : SharedRisk.TOTAL / 2;
        Set<Cell> alone = Set.copyOf(SharedRisk.clearly(Outcome.SLOWER, cells, 0, risk));
        List<String> together = SharedRisk.clearly(Outcome.SLOWER, subjects, 0, risk);
        Set<Cell> found = new HashSet<>();
        for (CellPair pair : timed) {
            Cell cell = pair.cell();
            boolean past = sign * pair.log() > tolerance.logThreshold()
                    && requireNonNull(cells.get(cell)).log() > 0;
            if (past && (alone.contains(cell) || together.contains(cell.queue()))) {
                found.add(cell);
            }
        }
        return found;
    }

    /** How far a cell is beyond the drift and the threshold: upwards if the sign is 1, and downwards if it is -1. */
    private Ratio excess(CellPair pair, int sign) {
        // A subject that is no peer may have changed itself, so it can excuse a cell's move but never add to it.
        double excused = drift.referenceFor(pair)
                .map(reference -> reference.peer() ? sign * reference.log() : Math.max(0, sign * reference.log()))
                .orElse(tolerance.logDrift());
        Ratio net = net(pair);
        Ratio noise = net.degrees() > 0 ? net : ONE_FORK;
        return new Ratio(
                sign * pair.log() - excused - tolerance.logThreshold(),
                Math.max(noise.error(), typicalError),
                noise.degrees());
    }

    private Ratio net(CellPair pair) {
        return drift.referenceFor(pair).map(pair::relativeTo).orElseGet(pair::ratio);
    }

    /** The mean of two or more ratios. Its error is what their own errors imply or what their scatter shows, whichever is more. */
    private static Ratio mean(List<Ratio> ratios) {
        int count = ratios.size();
        double log = ratios.stream().mapToDouble(Ratio::log).sum() / count;
        double implied = ratios.stream()
                        .mapToDouble(ratio -> ratio.error() * ratio.error())
                        .sum()
                / count;
        double seen = ratios.stream()
                        .mapToDouble(ratio -> (ratio.log() - log) * (ratio.log() - log))
                        .sum()
                / (count - 1);
        return new Ratio(
                log,
                Math.sqrt(Math.max(implied, seen) / count),
                ratios.stream().mapToInt(Ratio::degrees).sum());
    }
}
