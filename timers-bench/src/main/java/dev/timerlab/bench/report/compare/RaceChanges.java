package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.Variant;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Ratio;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Judges a race: a run in which each of the library's queues was entered once for each of two builds. The builds took
 * turns, so the machine's drift cancels out, and the run's own {@link Ranking} decides.
 */
final class RaceChanges {
    private record Pair(Cell cell, CellResult before, CellResult after, Ranking ranking) {
        boolean isTimed() {
            return before.status() == Status.OK && after.status() == Status.OK;
        }
    }

    private RaceChanges() {}

    /** One for each queue that both builds finished, in the order of the plan. */
    static List<Change> of(Run race) {
        List<Pair> pairs = pairs(race);
        Map<Cell, Ratio> ratios = new LinkedHashMap<>();
        pairs.stream().filter(Pair::isTimed).forEach(pair -> ratios.put(pair.cell, pair.after.ratioTo(pair.before)));
        List<Cell> slower = SharedRisk.clearly(Outcome.SLOWER, ratios, threshold(race), SharedRisk.TOTAL);
        List<Cell> faster = SharedRisk.clearly(Outcome.FASTER, ratios, threshold(race), SharedRisk.TOTAL);
        List<Change> changes = new ArrayList<>();
        for (Pair pair : pairs) {
            if (!pair.isTimed()) {
                changes.add(Change.untimed(pair.cell, pair.before, pair.after, false));
                continue;
            }
            ChangeVerdict verdict = switch (pair.ranking.outcome(pair.after, pair.before)) {
                case SLOWER -> slower.contains(pair.cell) ? ChangeVerdict.SLOWER : ChangeVerdict.INCONCLUSIVE;
                case FASTER -> faster.contains(pair.cell) ? ChangeVerdict.FASTER : ChangeVerdict.INCONCLUSIVE;
                case EQUIVALENT -> ChangeVerdict.SAME;
                case UNDECIDED -> ChangeVerdict.INCONCLUSIVE;
            };
            changes.add(new Change(
                    pair.cell,
                    pair.before,
                    pair.after,
                    verdict,
                    Optional.of(pair.after.over(pair.before)),
                    Optional.empty()));
        }
        return changes;
    }

    /** The least change that matters, which the race was planned with. */
    static double threshold(Run race) {
        return race.info().plan().groups().get(0).timing().margin();
    }

    private static List<Pair> pairs(Run race) {
        List<Pair> pairs = new ArrayList<>();
        race.byComparison().values().forEach(results -> {
            Ranking ranking = Ranking.of(race.info().plan(), results);
            Map<Cell, CellResult> before = finished(results, "before");
            finished(results, "after").forEach((cell, after) -> {
                if (before.containsKey(cell)) {
                    pairs.add(new Pair(cell, before.get(cell), after, ranking));
                }
            });
        });
        return pairs;
    }

    /** The final results of one build, by their cells without the build. */
    private static Map<Cell, CellResult> finished(List<CellResult> results, String build) {
        Map<Cell, CellResult> finished = new LinkedHashMap<>();
        for (CellResult result : results) {
            Variant queue = Variant.parse(result.name());
            if (result.status() != Status.PENDING && queue.build().equals(Optional.of(build))) {
                finished.put(new Cell(queue.withoutBuild().name(), result.cell().comparison()), result);
            }
        }
        return finished;
    }
}
