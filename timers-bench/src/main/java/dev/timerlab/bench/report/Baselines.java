package dev.timerlab.bench.report;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Headlines;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Outcome;
import java.util.List;
import java.util.Optional;

/** Sentences that put a queue's cost in proportion. Each begins with a space, and is empty if the run lacks its baseline. */
final class Baselines {
    private static final String FIFO_LIST = "fifo-list";
    private static final String NO_OP = "no-op";
    private static final int MOST_PLACES_NAMED = 9;

    private Baselines() {}

    /** Where a hand-written list beats a queue. */
    static String fifoList(List<ComparisonResult> comparisons, String queue) {
        Speedups list = Speedups.of(comparisons, Headlines.Question.against(FIFO_LIST, queue));
        if (list.isEmpty() || !list.canJudge()) {
            return "";
        }
        List<Speedup> wins = list.with(Outcome.FASTER);
        List<String> places = wins.stream()
                .map(win -> win.comparison().place() + " ("
                        + Units.ratio(win.ratio().value()) + "×)")
                .toList();
        String where = wins.size() > MOST_PLACES_NAMED
                ? ComparisonResult.workloads(
                        wins.stream().map(Speedup::comparison).toList())
                : Units.list(places);
        return " " + FIFO_LIST + ", a simple list that suits timeouts of one duration, is faster than " + queue + " in "
                + (wins.isEmpty() ? "none" : wins.size()) + " of "
                + Units.count(list.all().size(), "comparison")
                + (wins.isEmpty() ? "." : ": " + where + ".");
    }

    /** How much of a queue's cost is the harness's own. */
    static String floor(List<ComparisonResult> comparisons, String queue) {
        List<Long> shares = comparisons.stream()
                .flatMap(each ->
                        cost(each, NO_OP)
                                .flatMap(floor -> cost(each, queue).map(cost -> Math.round(100 * floor / cost)))
                                .stream())
                .distinct()
                .sorted()
                .toList();
        if (shares.isEmpty()) {
            return "";
        }
        return " The floor, " + NO_OP + ", is the harness with no queue in it. It takes " + shares.get(0) + "%"
                + (shares.size() > 1 ? " to " + shares.get(shares.size() - 1) + "%" : "") + " of " + queue
                + "'s time, and no queue can save that part.";
    }

    private static Optional<Double> cost(ComparisonResult comparison, String subject) {
        return comparison
                .cell(subject)
                .flatMap(cell -> cell.estimate(Metric.NS_PER_OP))
                .map(Estimate::value);
    }
}
