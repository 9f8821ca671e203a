package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Either kind of run as plain text for a terminal: its main figures, its answers and its summary. */
public final class TerminalReport {
    private static final int COMPARISONS_PER_TABLE = 7;

    private TerminalReport() {}

    /** Ends with a line break. It needs no font, so it works where the charts cannot be drawn. */
    public static String text(Run run) {
        List<ComparisonResult> comparisons = ComparisonResult.of(run);
        StringBuilder text = new StringBuilder();
        if (run.info().kind() == RunKind.MATRIX) {
            group(comparisons, ComparisonResult::runtime).forEach(same -> text.append(costs(same)));
            comparisons.forEach(comparison -> text.append(verdicts(comparison)));
            RunSummary.tallies(comparisons).forEach(paragraph -> text.append(Terminal.wrap(paragraph)));
        } else {
            comparisons.forEach(comparison -> text.append(scenario(comparison)));
        }
        RunSummary.caveats(run).forEach(paragraph -> text.append(Terminal.wrap(paragraph)));
        return text.toString();
    }

    private static String costs(List<ComparisonResult> comparisons) {
        StringBuilder text = new StringBuilder(Terminal.wrap("Nanoseconds per operation, by workload and live timers ("
                + comparisons.get(0).runtime() + ")"));
        for (int from = 0; from < comparisons.size(); from += COMPARISONS_PER_TABLE) {
            List<ComparisonResult> columns =
                    comparisons.subList(from, Math.min(comparisons.size(), from + COMPARISONS_PER_TABLE));
            List<List<String>> rows = new ArrayList<>();
            rows.add(row("", "", columns, ComparisonResult::workload));
            rows.add(row("subject", "resolution", columns, comparison -> Units.count(comparison.size())));
            for (String subject : ComparisonResult.subjects(columns)) {
                rows.add(row(
                        subject,
                        ComparisonResult.resolution(columns, subject),
                        columns,
                        comparison -> comparison
                                .cell(subject)
                                .map(Tables::figureOrStatus)
                                .orElse("-")));
            }
            text.append(Terminal.table(rows, 2)).append('\n');
        }
        return text.toString();
    }

    private static String verdicts(ComparisonResult comparison) {
        if (!comparison.ranking().timing().canJudge() || !comparison.ranking().finished()) {
            return "";
        }
        String exact = Precision.EXACT.verdict(comparison).sentence();
        String coarse = Precision.MILLISECOND.verdict(comparison).sentence();
        return Terminal.wrap(comparison.label())
                + Terminal.wrap("  exact:   ", exact)
                + Terminal.wrap("  at 1 ms: ", coarse.equals(exact) ? "The same." : coarse)
                + "\n";
    }

    private static String scenario(ComparisonResult comparison) {
        Scenario scenario = LatencyPage.scenario(comparison);
        List<Metric> metrics = LatencyPage.mainMetrics(scenario);
        List<List<String>> rows = new ArrayList<>(List.of(row("Subject", "Status", metrics, Metric::title)));
        for (CellResult cell : comparison.byRole()) {
            rows.add(row(
                    cell.name(),
                    Tables.status(cell),
                    metrics,
                    metric -> cell.estimate(metric)
                            .map(figure -> metric.format(figure.value()))
                            .orElse("-")));
        }
        StringBuilder text = new StringBuilder(Terminal.wrap(scenario.title() + " (" + comparison.label() + ")"))
                .append(Terminal.table(rows, 2).indent(2))
                .append(againstBestPeer(comparison))
                .append(Terminal.wrap("  ", LatencyPage.answer(comparison).words()));
        for (CellResult cell : comparison.cells()) {
            if (!cell.detail().isEmpty()) {
                text.append(
                        Terminal.wrap("  ", cell.name() + ": " + cell.status().label() + " (" + cell.detail() + ")"));
            }
        }
        return text + "\n";
    }

    private static String againstBestPeer(ComparisonResult comparison) {
        List<LatencyPage.Pair> pairs = LatencyPage.Pair.withBestPeer(comparison);
        if (pairs.isEmpty()) {
            return "";
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Against " + pairs.get(0).peer().name(), "Outcome", "Speed-up", "95% interval"));
        for (LatencyPage.Pair pair : pairs) {
            rows.add(List.of(
                    pair.ours().name(),
                    pair.outcome().label(),
                    Tables.ratio(pair.speedup()).words(),
                    Verdict.interval(pair.speedup(), Units::ratio)));
        }
        return "\n" + Terminal.table(rows, 2).indent(2) + "\n";
    }

    private static <T> List<String> row(String first, String second, List<T> columns, Function<T, String> field) {
        return Stream.concat(Stream.of(first, second), columns.stream().map(field))
                .toList();
    }
}
