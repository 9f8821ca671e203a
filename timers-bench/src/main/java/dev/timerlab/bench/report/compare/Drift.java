package dev.timerlab.bench.report.compare;

import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.result.Comparison;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * How the machine moved between two stored runs. The subjects of a comparison run side by side and the peers' code does
 * not change, so the peers show it.
 */
final class Drift {
    private final List<CellPair> timed;
    private final Tolerance tolerance;
    private final Map<Comparison, List<CellPair>> comparisons;
    private final boolean wholeRunMoved;

    /** Takes the cells that were timed in both runs. */
    Drift(List<CellPair> timed, Tolerance tolerance) {
        this.timed = timed;
        this.tolerance = tolerance;
        comparisons =
                timed.stream().collect(Collectors.groupingBy(pair -> pair.cell().comparison()));
        wholeRunMoved = !timed.isEmpty() && isBeyondAllowanceEverywhere() && isSteady();
    }

    /**
     * Whether everything moved by a threshold more than the machine may. Peers cannot tell a slower machine from a slower harness,
     * event loop or JDK, so then they excuse nothing.
     */
    boolean wholeRunMoved() {
        return wholeRunMoved;
    }

    /** After over before for the median peer, or for the median cell of a run without peers. */
    double typical() {
        return timed.isEmpty() ? 1 : StrictMath.exp(reference(timed).log());
    }

    /** The subject that a cell is judged against. It is empty if the cell ran alone, or if the whole run moved. */
    Optional<CellPair> referenceFor(CellPair pair) {
        List<CellPair> others = requireNonNull(comparisons.get(pair.cell().comparison())).stream()
                .filter(other -> !other.cell().equals(pair.cell()))
                .toList();
        return others.isEmpty() || wholeRunMoved ? Optional.empty() : Optional.of(reference(others));
    }

    private boolean isBeyondAllowanceEverywhere() {
        double direction = Math.signum(reference(timed).log());
        return comparisons.values().stream()
                .allMatch(
                        pairs -> direction * reference(pairs).log() > tolerance.logDrift() + tolerance.logThreshold());
    }

    /** An overloaded machine can slow a run by any factor, but it does so unevenly, and it widens the intervals. */
    private boolean isSteady() {
        double move = median(timed).log();
        return isMostlyWithinThreshold(pair -> Math.abs(pair.log() - move))
                || isMostlyWithinThreshold(pair -> pair.ratio().degrees() == 0
                        ? Double.POSITIVE_INFINITY
                        : pair.ratio().estimate().logRadius());
    }

    private boolean isMostlyWithinThreshold(ToDoubleFunction<CellPair> spread) {
        return 2
                        * timed.stream()
                                .filter(pair -> spread.applyAsDouble(pair) <= tolerance.logThreshold())
                                .count()
                > timed.size();
    }

    /** The peer with the median change, or the median subject if there is no peer. */
    private static CellPair reference(List<CellPair> pairs) {
        List<CellPair> peers = pairs.stream().filter(CellPair::peer).toList();
        return median(peers.isEmpty() ? pairs : peers);
    }

    /** Of two in the middle, this is the one that moved less. */
    private static CellPair median(List<CellPair> pairs) {
        List<CellPair> sorted =
                pairs.stream().sorted(Comparator.comparingDouble(CellPair::log)).toList();
        CellPair lower = sorted.get((sorted.size() - 1) / 2);
        CellPair upper = sorted.get(sorted.size() / 2);
        return Math.abs(lower.log()) <= Math.abs(upper.log()) ? lower : upper;
    }
}
