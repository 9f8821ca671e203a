package dev.timerlab.bench.report;

import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Spreadsheet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The derived numbers of a matrix run, unrounded, as CSV. What was measured is in {@code results.csv} already. */
final class CsvExports {
    private CsvExports() {}

    /** A row for each comparison and precision. */
    static String answers(List<ComparisonResult> comparisons) {
        List<List<Object>> rows = new ArrayList<>();
        for (ComparisonResult comparison : comparisons) {
            for (Precision precision : Precision.values()) {
                Verdict verdict = precision.verdict(comparison);
                rows.add(row(
                        comparison,
                        precision.label(),
                        String.join("; ", verdict.leaders()),
                        verdict.bestPeer().map(CellResult::name).orElse(""),
                        verdict.bestPeer()
                                .<Object>map(peer -> peer.over(verdict.best()).value())
                                .orElse(""),
                        verdict.sentence(),
                        verdict.ranking().verdict().map(Outcome::label).orElse("")));
            }
        }
        return csv(rows, "precision", "fastest", "best_peer", "peer_over_fastest", "sentence", "outcome");
    }

    /** A row for each ranked cell. */
    static String relativeCost(List<ComparisonResult> comparisons) {
        List<List<Object>> rows = new ArrayList<>();
        for (ComparisonResult comparison : comparisons) {
            for (CellResult cell : comparison.cells()) {
                comparison
                        .relative(cell)
                        .ifPresent(ratio -> rows.add(row(
                                comparison,
                                cell.name(),
                                requireNonNull(cell.passes()).resolutionNs(),
                                cell.cost().value(),
                                ratio.value(),
                                ratio.hasInterval() ? ratio.low() : "",
                                ratio.hasInterval() ? ratio.high() : "",
                                comparison.outcome(cell).map(Outcome::label).orElse(""))));
            }
        }
        return csv(rows, "queue", "resolution_ns", "ns_per_op", "ratio", "ratio_low", "ratio_high", "outcome");
    }

    private static String csv(List<List<Object>> rows, String... columns) {
        List<String> header = new ArrayList<>(List.of("workload", "size", "gc"));
        Collections.addAll(header, columns);
        header.add("jdk");
        return Spreadsheet.csv(header, rows);
    }

    private static List<Object> row(ComparisonResult comparison, Object... values) {
        List<Object> row = new ArrayList<>(List.of(comparison.workload(), comparison.size(), comparison.gc()));
        Collections.addAll(row, values);
        row.add("JDK " + comparison.jdk());
        return row;
    }
}
