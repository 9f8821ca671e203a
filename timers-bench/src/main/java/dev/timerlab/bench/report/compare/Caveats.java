package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.result.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a reader must know to weigh the verdicts. */
final class Caveats {
    private Caveats() {}

    static List<String> of(Changes changes, Tolerance tolerance) {
        List<String> sentences = new ArrayList<>();
        List<CostRatio> controls =
                changes.shifts().stream().filter(CostRatio::control).toList();
        Set<Cell> changed = changes.all().stream()
                .filter(change -> change.call().isChange())
                .map(Change::cell)
                .collect(Collectors.toSet());
        List<CostRatio> witnesses = (controls.isEmpty() ? changes.shifts() : controls)
                .stream().filter(shift -> !changed.contains(shift.cell())).toList();
        double move = Noise.median(changes.areGeneral() ? changes.shifts() : witnesses);
        String moved = Words.ratio(StrictMath.exp(move)) + "×";
        if (changes.areGeneral()) {
            sentences.add("The whole run moved, evenly, to " + moved + " its cost. That is beyond the "
                    + percent(tolerance.drift())
                    + " allowed for drift, so it counts: suspect the shared code, the JDK or the machine.");
        } else if (Math.abs(move) > tolerance.logThreshold()) {
            sentences.add((controls.isEmpty() ? "The typical cell" : "The peers") + " moved to " + moved
                    + " the cost. That is put down to the"
                    + " machine, though a change in shared code would look the same; run both again to tell.");
        }
        if (controls.isEmpty() && !changes.shifts().isEmpty()) {
            sentences.add(
                    "No peer was timed in both runs. One, such as netty-heap, would show how far the machine drifted.");
        }
        if (changes.shifts().stream().anyMatch(shift -> shift.error().isEmpty())) {
            sentences.add("With one fork a cell has no interval, so only a gross or consistent change shows.");
        }
        sentences.add(
                "Ratio is after over before, and drift is the same for the subjects that ran beside the cell. A change counts if it clearly exceeds "
                        + percent(tolerance.threshold())
                        + " beyond drift, in the cell alone or in its subject's cells together."
                        + " Inconclusive means too noisy to call; more forks help.");
        return sentences;
    }

    private static String percent(double share) {
        return Words.number(100 * share) + "%";
    }
}
