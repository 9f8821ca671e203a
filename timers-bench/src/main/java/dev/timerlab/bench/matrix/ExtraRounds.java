package dev.timerlab.bench.matrix;

import dev.timerlab.bench.Variant;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Timing;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rounds after the planned ones. Only subjects that are still undecided run in them. */
final class ExtraRounds {
    private ExtraRounds() {}

    /**
     * The cells that get one more fork; none if all is decided or the comparison has spent its extra forks. A subject
     * that has missed a round takes no further part, so fork i of every subject is always from round i.
     */
    static Set<Cell> next(Plan plan, List<CellResult> cells) {
        Ranking ranking = Ranking.of(plan, cells);
        Timing timing = ranking.timing();
        int rounds =
                cells.stream().mapToInt(result -> result.forks().size()).max().orElse(0);
        Set<Cell> undecided = new HashSet<>();
        for (Ranking question : questions(ranking)) {
            for (CellResult rival : question.leaders()) {
                CellResult best = question.field().get(0);
                if (best.forks().size() == rounds
                        && rival.forks().size() == rounds
                        && question.outcome(rival, best) == Outcome.UNDECIDED
                        && !isPinnedDown(rival.over(best), timing)) {
                    undecided.addAll(List.of(best.cell(), rival.cell()));
                }
            }
        }
        int spent = cells.stream()
                .mapToInt(result -> Math.max(0, result.forks().size() - timing.forks()))
                .sum();
        return spent + undecided.size() <= timing.extraForks() ? undecided : Set.of();
    }

    /**
     * The machine may be faster or slower in an extra round than in those that all subjects ran, which would move the
     * remaining subjects against the others. So their forks are scaled by one factor, which keeps their common mean where
     * it was and leaves their ratios to each other as measured.
     */
    static double driftCorrection(Map<CellResult, Fork> round) {
        return StrictMath.exp(round.entrySet().stream()
                .mapToDouble(fork -> StrictMath.log(Estimate.of(fork.getKey().values())
                                .value()
                        / fork.getValue().figure(fork.getKey().headline()).orElseThrow()))
                .average()
                .orElse(0));
    }

    /** A gap that lies right at the margin stays undecided however well it is known, so more forks would be wasted on it. */
    private static boolean isPinnedDown(Estimate ratio, Timing timing) {
        return ratio.logRadius() < timing.margin() / 2;
    }

    /** A race of two builds asks about each queue and its twin. Any other run asks who is best, exactly and at 1 ms. */
    private static List<Ranking> questions(Ranking ranking) {
        List<Ranking> races = ranking.field().stream()
                .map(result -> Variant.parse(result.name()))
                .filter(name -> name.build().isPresent())
                .map(Variant::withoutBuild)
                .distinct()
                .map(queue -> ranking.where(
                        result -> Variant.parse(result.name()).withoutBuild().equals(queue)))
                .toList();
        return races.isEmpty()
                ? List.of(ranking.within(Ranking.EXACT_NS), ranking.within(Ranking.MILLISECOND_NS))
                : races;
    }
}
