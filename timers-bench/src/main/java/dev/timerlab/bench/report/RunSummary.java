package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A whole run in a few sentences, for the top of its report and the end of its text in a terminal. */
final class RunSummary {
    private RunSummary() {}

    /** For a matrix run, a paragraph for each precision: how often each subject is fastest, and how the peers fare. */
    static List<String> tallies(List<ComparisonResult> comparisons) {
        List<String> paragraphs = new ArrayList<>();
        for (Precision precision : Precision.values()) {
            List<Verdict> judged = comparisons.stream()
                    .map(precision::verdict)
                    .filter(verdict -> verdict.ranking().verdict().isPresent())
                    .toList();
            if (!judged.isEmpty()) {
                paragraphs.add(
                        (precision == Precision.EXACT ? "Among exact queues, " : "Where a timer may be 1 ms late, ")
                                + tally(judged)
                                + againstPeers(judged));
            }
        }
        return paragraphs;
    }

    /** What limits the run's answers, and how much of it is finished. */
    static List<String> caveats(Run run) {
        Map<Status, Long> statuses = run.cells().stream()
                .collect(Collectors.groupingBy(CellResult::status, TreeMap::new, Collectors.counting()));
        return Topic.prose("caveats", Map.of("run", run, "statuses", statuses));
    }

    private static String tally(List<Verdict> judged) {
        List<String> clauses = new ArrayList<>();
        group(withOutcome(judged, Outcome.FASTER), verdict -> verdict.best().name()).stream()
                .sorted(Comparator.comparingInt(wins -> -wins.size()))
                .forEach(wins -> clauses.add(
                        wins.get(0).best().name() + (clauses.isEmpty() ? " is fastest in " : " in ") + wins.size()));
        int equivalent = withOutcome(judged, Outcome.EQUIVALENT).size();
        int undecided = withOutcome(judged, Outcome.UNDECIDED).size();
        if (equivalent > 0) {
            clauses.add("the leaders are equivalent in " + equivalent);
        }
        if (undecided > 0) {
            clauses.add("the lead is undecided in " + undecided);
        }
        clauses.set(0, clauses.get(0) + " of " + Units.count(judged.size(), "comparison"));
        return Units.list(clauses) + ".";
    }

    private static List<Verdict> withOutcome(List<Verdict> verdicts, Outcome outcome) {
        return verdicts.stream()
                .filter(verdict -> verdict.ranking().verdict().orElseThrow() == outcome)
                .toList();
    }

    private static String againstPeers(List<Verdict> judged) {
        Map<Outcome, DoubleSummaryStatistics> speedups = new EnumMap<>(Outcome.class);
        for (Verdict verdict : judged) {
            verdict.bestPeer()
                    .ifPresent(peer -> verdict.bestBesidesPeers()
                            .ifPresent(other -> speedups.computeIfAbsent(
                                            verdict.ranking().outcome(other, peer),
                                            any -> new DoubleSummaryStatistics())
                                    .accept(peer.over(other).value())));
        }
        List<String> clauses = new ArrayList<>();
        // Only a clear lead has a ratio worth quoting.
        speedups.forEach((outcome, ratios) -> clauses.add(outcome.label() + " in " + ratios.getCount()
                + (outcome == Outcome.FASTER ? " (" + range(ratios) + " times as fast)" : "")));
        return clauses.isEmpty()
                ? ""
                : " Against the best peer, the best other subject is " + Units.list(clauses) + ".";
    }

    private static String range(DoubleSummaryStatistics ratios) {
        return Stream.of(ratios.getMin(), ratios.getMax())
                .map(Units::ratio)
                .distinct()
                .collect(Collectors.joining(" to "));
    }
}
