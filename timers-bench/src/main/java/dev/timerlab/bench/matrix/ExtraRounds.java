package dev.timerlab.bench.matrix;

import dev.timerlab.bench.Variant;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Ratio;
import dev.timerlab.bench.result.Timing;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rounds after the planned ones. They go to the {@link Duel}s that the report leads with, and the first also goes to the
 * question of who is fastest. A subject that has missed a round takes no further part, so fork i is always from round i.
 */
final class ExtraRounds {

    /** Fewer forks than this too often agree by luck, and stopping on such an interval would make it too narrow. */
    private static final int FORKS_TO_TRUST_AN_INTERVAL = 5;

    private final Ranking ranking;
    private final int rounds;
    private final Set<Cell> chosen = new HashSet<>();

    private ExtraRounds(Ranking ranking) {
        this.ranking = ranking;
        rounds = ranking.field().stream()
                .mapToInt(result -> result.forks().size())
                .max()
                .orElse(0);
    }

    /** The cells that get one more fork; none if all is settled or the comparison has spent its extra forks. */
    static Set<Cell> next(Plan plan, List<CellResult> cells) {
        Ranking ranking = Ranking.of(plan, cells);
        Timing timing = ranking.timing();
        if (!timing.isAdaptive() || ranking.verdict().isEmpty()) {
            return Set.of();
        }
        int spent = cells.stream()
                .mapToInt(result -> Math.max(0, result.forks().size() - timing.forks()))
                .sum();
        boolean race = cells.stream()
                .anyMatch(result -> Variant.parse(result.name()).build().isPresent());
        ExtraRounds round = new ExtraRounds(ranking);
        List<Duel> duels = Duel.of(plan, cells);
        duels.forEach(round::addIfOpen);
        if (!race && round.rounds == timing.forks()) {
            round.addLeaders(ranking.within(Ranking.EXACT_NS));
            round.addLeaders(ranking.within(Ranking.MILLISECOND_NS));
        }
        duels.forEach(round::keepTogetherIfClose);
        return spent + round.chosen.size() <= timing.extraForks() ? round.chosen : Set.of();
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

    /** Any rival that may yet turn out to be the best goes on too, since it could not rejoin. */
    private void addIfOpen(Duel duel) {
        if (isOpen(duel.subject(), duel.bestRival(), duel.precision())) {
            add(duel.subject(), duel.bestRival());
            duel.rivals().leaders().stream()
                    .filter(rival -> mayOvertake(rival.ratioTo(duel.bestRival())))
                    .forEach(rival -> add(duel.subject(), rival));
        }
    }

    /** One round can confirm only a wide gap, and a narrow one matters little. */
    private void addLeaders(Ranking field) {
        for (CellResult leader : field.leaders()) {
            CellResult best = field.field().get(0);
            double margin = ranking.timing().margin();
            if (leader.over(best).value() >= 1 + 2 * margin && isOpen(leader, best, margin)) {
                add(leader, best);
            }
        }
    }

    private boolean mayOvertake(Ratio overBest) {
        return overBest.log() < ranking.timing().margin() + 2 * overBest.error();
    }

    /** If only one of a narrowly settled pair went on, its cost could move and reopen a question that no round can close. */
    private void keepTogetherIfClose(Duel duel) {
        Ratio ratio = duel.subject().ratioTo(duel.bestRival());
        Ratio nearer = new Ratio(Math.max(0, Math.abs(ratio.log()) - duel.precision()), ratio.error(), ratio.degrees());
        Outcome outcome =
                nearer.outcome(ranking.timing().margin(), ranking.timing().risk(rounds));
        if (outcome == Outcome.UNDECIDED
                && (chosen.contains(duel.subject().cell())
                        || chosen.contains(duel.bestRival().cell()))) {
            add(duel.subject(), duel.bestRival());
        }
    }

    /** A gap that lies right at the margin stays undecided however well it is known, so a precise ratio settles a pair too. */
    private boolean isOpen(CellResult one, CellResult other, double precision) {
        return ranking.outcome(one, other) == Outcome.UNDECIDED
                && (rounds < FORKS_TO_TRUST_AN_INTERVAL || one.over(other).logRadius() > StrictMath.log1p(precision));
    }

    private void add(CellResult one, CellResult other) {
        if (one.forks().size() == rounds && other.forks().size() == rounds) {
            chosen.addAll(List.of(one.cell(), other.cell()));
        }
    }
}
