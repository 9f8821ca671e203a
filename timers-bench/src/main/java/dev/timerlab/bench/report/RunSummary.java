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
        List<String> wins = new ArrayList<>();
        String ofAll = " of " + Units.count(judged.size(), "comparison");
        group(withOutcome(judged, Outcome.FASTER), verdict -> verdict.best().name()).stream()
                .sorted(Comparator.comparingInt(same -> -same.size()))
                .forEach(same -> wins.add(same.get(0).best().name()
                        + (wins.isEmpty() ? " is fastest in " + same.size() + ofAll : " in " + same.size())));
        List<String> clauses = new ArrayList<>(wins.isEmpty() ? List.of() : List.of(Units.list(wins)));
        for (Outcome outcome : List.of(Outcome.EQUIVALENT, Outcome.UNDECIDED)) {
            int count = withOutcome(judged, outcome).size();
            if (count > 0) {
                clauses.add((outcome == Outcome.EQUIVALENT ? "the leaders are " : "the lead is ") + outcome.label()
                        + " in " + count + (clauses.isEmpty() ? ofAll : ""));
            }
        }
        return String.join("; ", clauses) + ".";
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
                : " Compared with the best peer, the best subject that is not a peer is " + Units.list(clauses) + ".";
    }

    private static String range(DoubleSummaryStatistics ratios) {
        return Stream.of(ratios.getMin(), ratios.getMax())
                .map(Units::ratio)
                .distinct()
                .collect(Collectors.joining(" to "));
    }
}
