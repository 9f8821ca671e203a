package dev.timerlab.bench.report;

import dev.timerlab.bench.result.Spreadsheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The derived numbers, unrounded, as CSV. What was measured is in {@code results.csv} already. */
final class Exports {
    private Exports() {}

    /** A row for each comparison and precision. */
    static String answers(List<Contest> contests) {
        List<List<Object>> rows = new ArrayList<>();
        for (Contest contest : contests) {
            for (Precision precision : Precision.values()) {
                Verdict verdict = Verdict.of(contest, precision);
                Optional<Entry> peer =
                        verdict.bestPeer().filter(any -> !verdict.leaders().isEmpty());
                rows.add(row(
                        contest,
                        precision.label(),
                        String.join("; ", verdict.names()),
                        peer.map(Entry::name).orElse(""),
                        verdict.peerOverFastest().map(Object.class::cast).orElse(""),
                        verdict.sentence()));
            }
        }
        return Spreadsheet.csv(
                List.of("workload", "size", "gc", "precision", "fastest", "best_peer", "peer_over_fastest", "sentence"),
                rows);
    }

    /** A row for each ranked cell. */
    static String relativeCost(List<Contest> contests) {
        List<List<Object>> rows = new ArrayList<>();
        for (Contest contest : contests) {
            for (Entry entry : contest.entries()) {
                contest.relative(entry)
                        .ifPresent(ratio -> rows.add(row(
                                contest,
                                entry.name(),
                                entry.passes().resolutionNs(),
                                entry.cost().value(),
                                ratio.value(),
                                ratio.hasInterval() ? ratio.low() : "",
                                ratio.hasInterval() ? ratio.high() : "")));
            }
        }
        return Spreadsheet.csv(
                List.of(
                        "workload",
                        "size",
                        "gc",
                        "queue",
                        "resolution_ns",
                        "ns_per_op",
                        "ratio",
                        "ratio_low",
                        "ratio_high"),
                rows);
    }

    private static List<Object> row(Contest contest, Object... values) {
        return Stream.concat(
                        Stream.<Object>of(
                                contest.workload(),
                                contest.size(),
                                contest.comparison().gc()),
                        Stream.of(values))
                .toList();
    }
}
