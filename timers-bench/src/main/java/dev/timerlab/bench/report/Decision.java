package dev.timerlab.bench.report;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Ranking;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One of the rows that a report opens with: what to use for one kind of timer, and how it stands to its rivals.
 *
 * @param latenessNs how late those timers may fire; 1 if they must be exact
 * @param speedups empty if the run did not measure this
 */
record Decision(long latenessNs, String advice, Speedups speedups) {
    private static final int MOST_LOSSES_NAMED = 3;

    /** The timers are those of {@code least}, unless the subject has a tick: then they may be a millisecond late, or a longer tick. */
    static Decision of(Precision least, String advice, Speedups speedups) {
        long resolution = speedups.all().stream()
                .mapToLong(each -> Choice.passes(each.subject()).resolutionNs())
                .max()
                .orElse(Ranking.EXACT_NS);
        long latenessNs =
                resolution == Ranking.EXACT_NS ? least.resolutionNs() : Math.max(resolution, Ranking.MILLISECOND_NS);
        return new Decision(latenessNs, advice, speedups);
    }

    static Table table(List<Decision> decisions) {
        return Table.of(
                "decision",
                "What to use",
                false,
                decisions,
                List.of(
                        new Column<>("For", each -> Value.text(each.timers()).strongIf(true)),
                        Column.text("Advice", Decision::advice),
                        new Column<>("Java", each -> Value.code(each.java())),
                        Column.text("Speed-up", Decision::speedup),
                        Column.text("Exceptions", Decision::exceptions)));
    }

    String timers() {
        if (latenessNs == Ranking.EXACT_NS) {
            return "Exact timers";
        }
        return "Timers that may be "
                + (latenessNs == Ranking.MILLISECOND_NS ? "a millisecond" : Units.duration((double) latenessNs))
                + " late";
    }

    /** The expression that builds the queue that was measured; empty unless that is one of the library's. */
    String java() {
        return speedups.isEmpty()
                ? ""
                : Choice.expression(speedups.subject()).orElse("").replace("java.time.", "");
    }

    String speedup() {
        return speedups.isEmpty() ? "" : "It " + speedups.speed() + ".";
    }

    /** The comparisons that it loses, the worst first, and how many the run could not decide. */
    String exceptions() {
        if (!speedups.canJudge()) {
            return "";
        }
        List<Speedup> losses = speedups.with(Outcome.SLOWER).stream()
                .sorted(Comparator.comparingDouble(loss -> loss.ratio().value()))
                .toList();
        String named =
                losses.stream().limit(MOST_LOSSES_NAMED).map(Decision::loss).collect(Collectors.joining("; "));
        String which = losses.size() == 1
                ? " The loss is on "
                : losses.size() > MOST_LOSSES_NAMED ? " The worst losses are on " : " The losses are on ";
        return "It " + speedups.lossCount() + "." + (losses.isEmpty() ? "" : which + named + ".");
    }

    private static String loss(Speedup loss) {
        return loss.comparison().place() + " (" + Units.ratio(loss.ratio().value()) + "×, to "
                + loss.rival().name() + ")";
    }
}
