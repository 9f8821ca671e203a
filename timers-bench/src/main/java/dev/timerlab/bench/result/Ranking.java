package dev.timerlab.bench.result;

import dev.timerlab.bench.Role;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Who is best among some subjects of one comparison. Reports, advice and the choice of extra forks all follow it.
 *
 * @param field the subjects that have a figure that counts, best first
 * @param finished false while a subject is pending
 */
public record Ranking(List<CellResult> field, Timing timing, boolean finished) {
    /** The resolution of an exact subject. */
    public static final long EXACT_NS = 1;

    /** Wheels round a tick to a power of two, so a resolution of a millisecond is taken as 2^20 ns. */
    public static final long MILLISECOND_NS = 1 << 20;

    /** Ranks one or more cells of one comparison. The harness's own cost is never ranked. */
    public static Ranking of(Plan plan, List<CellResult> cells) {
        List<CellResult> entered = cells.stream()
                .filter(result -> plan.roleOf(result.name()) != Role.HARNESS)
                .toList();
        return new Ranking(
                entered.stream()
                        .filter(result -> result.status() == Status.OK && isSustained(result))
                        .sorted(Comparator.comparingDouble(result ->
                                result.cost().value() * (result.headline().higherIsBetter() ? -1 : 1)))
                        .toList(),
                plan.groupOf(cells.get(0).cell().comparison()).timing(),
                entered.stream().noneMatch(result -> result.status() == Status.PENDING));
    }

    /** A rate is not sustained while cancelled timeouts pile up, so it is shown but not ranked. */
    public static boolean isSustained(CellResult result) {
        return result.estimate(Metric.HOARDED).filter(held -> held.value() > 0).isEmpty();
    }

    /** The ranking among the subjects that pass a test. */
    public Ranking where(Predicate<CellResult> admitted) {
        return new Ranking(field.stream().filter(admitted).toList(), timing, finished);
    }

    /** The ranking among the subjects whose resolution is at least this fine. */
    public Ranking within(long resolutionNs) {
        return where(result -> result.passes() == null || result.passes().resolutionNs() <= resolutionNs);
    }

    /** How the first stands to the second. */
    public Outcome outcome(CellResult one, CellResult other) {
        int rounds = Math.min(one.forks().size(), other.forks().size());
        return timing.canJudge() ? one.ratioTo(other).outcome(timing.margin(), timing.risk(rounds)) : Outcome.UNDECIDED;
    }

    /** The best, and all that are not clearly slower than it. It is empty if no verdict may be given. */
    public List<CellResult> leaders() {
        boolean judged = finished && timing.canJudge() && field.size() > 1;
        return field.stream()
                .filter(result -> judged && outcome(result, field.get(0)) != Outcome.SLOWER)
                .toList();
    }

    /**
     * How the best stands to the rest: faster than all, equivalent to the other leaders, or undecided against at least
     * one. It is empty if no verdict may be given.
     */
    public Optional<Outcome> verdict() {
        List<CellResult> leaders = leaders();
        if (leaders.size() < 2) {
            return leaders.stream().findFirst().map(winner -> Outcome.FASTER);
        }
        boolean alike = leaders.stream().allMatch(leader -> outcome(leader, leaders.get(0)) == Outcome.EQUIVALENT);
        return Optional.of(alike ? Outcome.EQUIVALENT : Outcome.UNDECIDED);
    }
}
