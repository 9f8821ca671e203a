package dev.timerlab.bench.matrix;

import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** After the first round of an adaptive plan, finds the subjects that can change none of the report's answers. */
final class Screening {
    /** A single fork is judged slower from a ratio of 1.45, and the rest allows for the leader's cost to move. */
    private static final double FAR_BEHIND = 1.55;

    private Screening() {}

    /**
     * The cells that need no second fork, as they are once stopped; none unless the first round has just ended. A subject
     * goes on if a headline is about it, or if it is near the best of a headline's rivals or of all that are as precise.
     */
    static List<CellResult> farBehind(Plan plan, List<CellResult> cells) {
        if (!plan.groupOf(cells.get(0).cell().comparison()).timing().isAdaptive()
                || cells.stream()
                        .anyMatch(result ->
                                result.status() == Status.OK || result.forks().size() > 1)) {
            return List.of();
        }
        List<CellResult> stopped = cells.stream()
                .map(result -> result.status() == Status.PENDING ? result.stoppedEarly() : result)
                .toList();
        Ranking ranking = Ranking.of(plan, stopped);
        List<Duel> duels = Duel.of(plan, stopped);
        return stopped.stream()
                .filter(result ->
                        result.status() == Status.OK && ranking.field().size() > 1)
                .filter(result -> duels.stream()
                        .noneMatch(duel -> duel.subject().equals(result) || isNearBest(result, duel.rivals())))
                .filter(result -> !isNearBest(result, ranking.within(resolution(result))))
                .toList();
    }

    /**
     * The stopped cells, once the others have had their planned forks. The machine may have been faster or slower in the
     * first round than in the rest, so their one fork is scaled by as much as the others' costs have moved since.
     */
    static List<CellResult> correctedForDrift(List<CellResult> cells) {
        List<CellResult> timed =
                cells.stream().filter(result -> result.status() == Status.OK).toList();
        double correction = ExtraRounds.driftCorrection(timed.stream()
                .filter(result -> result.forks().size() > 1)
                .collect(Collectors.toMap(
                        result -> result, result -> result.forks().get(0), (one, other) -> one, LinkedHashMap::new)));
        return timed.stream()
                .filter(result -> result.forks().size() == 1)
                .map(result -> result.withOnlyFork(result.forks().get(0).scaled(correction)))
                .toList();
    }

    private static long resolution(CellResult result) {
        return result.passes() == null ? Long.MAX_VALUE : result.passes().resolutionNs();
    }

    private static boolean isNearBest(CellResult result, Ranking ranking) {
        return ranking.field().contains(result)
                && result.over(ranking.field().get(0)).value() < FAR_BEHIND;
    }
}
