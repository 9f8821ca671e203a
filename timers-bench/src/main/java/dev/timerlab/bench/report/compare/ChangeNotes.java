package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.Timing;
import java.util.ArrayList;
import java.util.List;

/** What a reader must know to weigh the verdicts, a paragraph at a time. */
final class ChangeNotes {
    private ChangeNotes() {}

    static List<String> ofRace(Run race) {
        if (!race.info().plan().groups().get(0).timing().canJudge()) {
            return List.of(
                    "With fewer than " + Timing.FORKS_TO_JUDGE + " forks, a change of cost cannot be told from noise.");
        }
        return List.of(
                "The two builds took turns in one run. A cell is slower or faster if it moved by more than both "
                        + percent(RaceChanges.threshold(race))
                        + " and the noise, and the same if its whole interval is within that threshold. Otherwise it is inconclusive.");
    }

    static List<String> ofRuns(
            List<CellPair> pairs, Drift drift, Tolerance tolerance, Table differences, Table unmatched) {
        List<CellPair> timed = pairs.stream().filter(CellPair::isTimed).toList();
        boolean hasPeer = timed.stream().anyMatch(CellPair::peer);
        String moved = Units.ratio(drift.typical()) + "× the cost";
        List<String> notes = new ArrayList<>();
        if (!differences.rows().isEmpty()) {
            List<String> items = differences.rows().stream()
                    .map(row -> row.get(0).words())
                    .distinct()
                    .toList();
            notes.add("The runs differ in " + Units.list(items) + ", so a change may not come from the code.");
        }
        if (!unmatched.rows().isEmpty()) {
            notes.add("Some cells are finished in only one run, and are not judged.");
        }
        if (drift.wholeRunMoved()) {
            notes.add("The whole run moved to " + moved + ". Only " + percent(tolerance.drift())
                    + " is allowed for drift, so the rest counts: suspect the shared code, the JDK or the machine.");
        } else if (Math.abs(StrictMath.log(drift.typical())) > tolerance.logThreshold()) {
            notes.add(
                    (hasPeer ? "The peers" : "The typical cell") + " moved to " + moved
                            + ". That is put down to the machine, though a change in shared code would look the same; run both again to tell.");
        }
        if (!hasPeer && !timed.isEmpty()) {
            notes.add(
                    "No peer was timed in both runs. One, such as netty-heap, would show how far the machine drifted.");
        }
        if (timed.stream().anyMatch(pair -> pair.ratio().degrees() == 0)) {
            notes.add("With one fork a cell has no interval, so only a very large or consistent change shows.");
        }
        notes.add(
                "Ratio is after over before. Drift is the same ratio for a peer, or another subject, that ran beside the cell, and the net ratio is"
                        + " the one divided by the other. A change counts if it clearly exceeds "
                        + percent(tolerance.threshold())
                        + " beyond the drift, in the cell alone or in its subject's cells together. Inconclusive means too noisy to tell;"
                        + " a race of the two builds is more precise.");
        return notes;
    }

    private static String percent(double share) {
        return Units.number(100 * share) + "%";
    }
}
