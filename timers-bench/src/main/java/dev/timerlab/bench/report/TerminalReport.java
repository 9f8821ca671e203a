package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Either kind of run on one screen of a terminal: what to use, a table of its main figures, and what else to know. */
public final class TerminalReport {
    private static final int COLUMNS = 100;
    private static final int LINES = 40;

    /** What a table takes besides its rows: a caption, two lines of headings, a line on what it leaves out, and a gap. */
    private static final int TABLE_FRAME = 6;

    private static final int LEAST_ROWS = 4;
    private static final int WIDEST_NAME = 44;

    private TerminalReport() {}

    /** Ends with a line break. It needs no font, so it works where the charts cannot be drawn. */
    public static String text(Run run) {
        List<ComparisonResult> all = ComparisonResult.of(run);
        List<ComparisonResult> comparisons = ComparisonResult.ofMainRuntime(all);
        boolean matrix = run.info().kind() == RunKind.MATRIX;
        Recommendation recommendation = new Recommendation(comparisons);
        LatencyPage latency = new LatencyPage(run.info().plan(), comparisons);
        List<String> prose = Stream.concat(
                        (matrix ? recommendation.paragraphs() : latency.paragraphs()).stream(),
                        Report.caveats(run, all).stream())
                .flatMap(paragraph -> wrap(paragraph).lines())
                .toList();
        List<String> decisions = (matrix ? recommendation.decisions() : List.<Decision>of())
                .stream().flatMap(decision -> decision(decision).lines()).toList();
        int rows = Math.max(LEAST_ROWS, LINES - TABLE_FRAME - decisions.size() - prose.size());
        String table = comparisons.isEmpty()
                ? ""
                : table(comparisons, matrix ? recommendation.distinctSpeedups() : latency.speedups(), rows) + "\n";
        return Stream.of(decisions.stream(), table.lines(), prose.stream())
                .flatMap(Function.identity())
                .map(line -> shortened(line, COLUMNS) + "\n")
                .collect(Collectors.joining());
    }

    /** Ends with an empty line. */
    private static String decision(Decision decision) {
        return wrap(decision.timers() + ": " + decision.advice())
                + Stream.of(decision.java(), (decision.speedup() + " " + decision.exceptions()).strip())
                        .filter(text -> !text.isEmpty())
                        .map(text -> Terminal.wrap("    ", text, COLUMNS))
                        .collect(Collectors.joining())
                + "\n";
    }

    /** Every subject's figures if they fit, and otherwise the speed-ups, or else as many comparisons as fit. */
    private static String table(List<ComparisonResult> comparisons, List<Speedups> speedups, int rows) {
        int shown = 1;
        while (shown < comparisons.size() && fits(figures(comparisons.subList(0, shown + 1), rows))) {
            shown++;
        }
        if (shown < comparisons.size() && !speedups.isEmpty()) {
            return speedups(comparisons, speedups, rows);
        }
        return figures(comparisons.subList(0, shown), rows) + more(comparisons.size() - shown, "comparison");
    }

    private static String figures(List<ComparisonResult> comparisons, int rows) {
        boolean matrix = comparisons.get(0).info().kind() == RunKind.MATRIX;
        List<List<String>> table = new ArrayList<>();
        table.add(row("", "", comparisons, comparison -> shortened(comparison.workload(), WIDEST_NAME)));
        table.add(row(
                "subject",
                matrix ? "resolution" : "",
                comparisons,
                comparison -> matrix
                        ? Units.count(comparison.size())
                        : LatencyPage.scenario(comparison).headline().title()));
        List<String> subjects = ComparisonResult.subjects(comparisons);
        subjects.stream()
                .limit(rows)
                .forEach(subject -> table.add(row(
                        shortened(subject, WIDEST_NAME),
                        matrix ? ComparisonResult.resolution(comparisons, subject) : "",
                        comparisons,
                        comparison -> comparison
                                .cell(subject)
                                .map(Tables::figureOrStatus)
                                .orElse("-"))));
        String caption =
                matrix ? "Nanoseconds per operation, by workload and live timers" : "The main figure of each scenario";
        return wrap(caption + " (" + comparisons.get(0).runtime() + ")")
                + Terminal.table(table, 2)
                + more(subjects.size() - rows, "subject");
    }

    /** If there is no room for every comparison, each workload is shown at its largest size. */
    private static String speedups(List<ComparisonResult> all, List<Speedups> speedups, int rows) {
        boolean matrix = all.get(0).info().kind() == RunKind.MATRIX;
        List<ComparisonResult> judged = all.stream()
                .filter(comparison ->
                        speedups.stream().anyMatch(some -> some.in(comparison).isPresent()))
                .toList();
        List<ComparisonResult> shown =
                group(judged, each -> judged.size() > rows ? each.workload() : each.key()).stream()
                        .map(same -> same.get(same.size() - 1))
                        .limit(rows)
                        .toList();
        List<List<String>> table = new ArrayList<>();
        table.add(row(
                matrix ? "workload" : "scenario",
                matrix ? "timers" : "",
                speedups,
                some -> matrix ? some.rival() : some.subject()));
        boolean oneSubject = speedups.stream().map(Speedups::subject).distinct().count() == 1;
        if (matrix && !oneSubject) {
            table.add(0, row("", "", speedups, some -> some.subject() + " over"));
        }
        for (ComparisonResult comparison : shown) {
            table.add(row(
                    shortened(comparison.workload(), WIDEST_NAME / 2),
                    matrix ? Units.count(comparison.size()) : "",
                    speedups,
                    some -> some.in(comparison)
                            .map(one -> String.format(
                                    Locale.ROOT,
                                    "%s %6s",
                                    shortened(one.rival().name(), 24),
                                    SpeedupTables.ratio(one).words()))
                            .orElse("-")));
        }
        String caption = matrix && oneSubject
                ? "How many times as fast " + speedups.get(0).subject() + " is"
                : "Speed-up over the best peer";
        return wrap(caption + " (" + all.get(0).runtime() + ")")
                + Terminal.table(table, 1)
                + more(all.size() - shown.size(), "comparison");
    }

    private static String more(int count, String noun) {
        return count > 0 ? "The report has " + Units.count(count, "more " + noun) + ".\n" : "";
    }

    private static boolean fits(String table) {
        return table.lines().allMatch(line -> line.length() <= COLUMNS);
    }

    private static String wrap(String paragraph) {
        return Terminal.wrap("", paragraph, COLUMNS);
    }

    private static String shortened(String text, int most) {
        return text.length() <= most ? text : text.substring(0, most - 3) + "...";
    }

    private static <T> List<String> row(String first, String second, List<T> columns, Function<T, String> field) {
        return Stream.concat(Stream.of(first, second), columns.stream().map(field))
                .toList();
    }
}
