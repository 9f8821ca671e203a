package dev.timerlab.bench.report;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The whole run in a few sentences. */
final class Headline {
    private Headline() {}

    static List<String> of(Run run, List<Contest> contests) {
        List<String> sentences = new ArrayList<>();
        for (Precision precision : Precision.values()) {
            List<Verdict> judged = contests.stream()
                    .map(contest -> Verdict.of(contest, precision))
                    .filter(verdict -> !verdict.leaders().isEmpty())
                    .toList();
            if (!judged.isEmpty()) {
                sentences.add(tally(precision, judged) + overPeers(judged));
            }
        }
        if (!contests.stream().allMatch(Contest::enoughForks)) {
            sentences.add("With " + Words.count(contests.get(0).forks(), "fork")
                    + " a cell, a difference cannot be told from noise, so no winner is named. That takes three.");
        }
        int machines = Machines.of(run.info()).size();
        if (machines > 1) {
            sentences.add(
                    "The comparisons ran on " + machines
                            + " different machines or JDKs. Each is fair in itself, but costs from different ones are not comparable.");
        }
        long edited =
                run.cells().stream().filter(result -> result.stated() != null).count();
        if (edited > 0) {
            sentences.add("In " + Words.count(edited, "cell")
                    + ", the cost in results.csv is not what its forks give, and is used as it stands.");
        }
        Plan.Shard shard = run.info().plan().shard();
        if (shard.count() > 1) {
            sentences.add("This is shard " + shard.index() + " of " + shard.count()
                    + "; 'timerlab report' merges it with the others.");
        }
        sentences.add(progress(
                contests.stream().flatMap(contest -> contest.entries().stream()).toList()));
        return sentences;
    }

    private static String tally(Precision precision, List<Verdict> judged) {
        List<Verdict> won =
                judged.stream().filter(verdict -> verdict.leaders().size() == 1).toList();
        String ofAll = " of " + Words.count(judged.size(), "comparison");
        List<String> parts = new ArrayList<>();
        Contest.group(won, Verdict::lead).stream()
                .sorted(Comparator.comparingInt(wins -> -wins.size()))
                .forEach(wins ->
                        parts.add(wins.get(0).lead() + " wins " + wins.size() + (parts.isEmpty() ? ofAll : "")));
        int ties = judged.size() - won.size();
        if (ties > 0) {
            parts.add(ties + (parts.isEmpty() ? ofAll : "") + (ties == 1 ? " is a tie" : " are ties"));
        }
        return (precision == Precision.EXACT ? "Among exact queues, " : "Where a timer may be 1 ms late, ")
                + Words.list(parts) + ".";
    }

    /** Only a clear lead has a ratio worth quoting. */
    private static String overPeers(List<Verdict> judged) {
        List<Verdict> withPeer = judged.stream()
                .filter(verdict -> verdict.bestPeer().isPresent())
                .toList();
        List<Verdict> beaten = withPeer.stream()
                .filter(verdict -> verdict.leaders().stream().noneMatch(entry -> entry.role() == Role.PEER))
                .toList();
        if (beaten.isEmpty()) {
            return "";
        }
        List<String> margins = beaten.stream()
                .flatMap(verdict -> verdict.peerOverFastest().stream())
                .sorted()
                .map(Words::ratio)
                .distinct()
                .toList();
        String range = margins.get(0) + (margins.size() > 1 ? " to " + margins.get(margins.size() - 1) : "");
        int others = withPeer.size() - beaten.size();
        return " The fastest is " + range + " times as fast as the best peer"
                + (beaten.size() < judged.size() ? " in " + Words.count(beaten.size(), "comparison") : "")
                + (others > 0 ? "; in " + others + ", a peer wins or ties." : ".");
    }

    private static String progress(List<Entry> entries) {
        List<String> others =
                Contest.group(
                                entries.stream()
                                        .filter(entry -> entry.status() != Status.OK)
                                        .toList(),
                                Entry::status)
                        .stream()
                        .map(same -> same.size() + " " + same.get(0).status().label())
                        .toList();
        boolean unfinished = entries.stream().anyMatch(entry -> entry.status() == Status.PENDING);
        return (unfinished ? "The run is not finished. " : "") + "Timed: "
                + entries.stream().filter(Entry::timed).count() + " of " + Words.count(entries.size(), "cell")
                + (others.isEmpty() ? "" : "; " + Words.list(others)) + ".";
    }
}
