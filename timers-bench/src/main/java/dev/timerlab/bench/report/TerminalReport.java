package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.result.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A run as plain text for a terminal: a table of costs for each collector, and then the answers. */
public final class TerminalReport {
    private static final int COMPARISONS_A_TABLE = 7;

    private TerminalReport() {}

    /** Ends with a line break. It needs no font, so it works where the charts cannot be drawn. */
    public static String text(Run run) {
        List<Contest> contests = Contest.of(run);
        List<String> lines = new ArrayList<>();
        for (List<Contest> same : Contest.group(contests, Contest::collector)) {
            lines.add("Nanoseconds an operation under " + same.get(0).collector() + ", by workload and live timers");
            for (int from = 0; from < same.size(); from += COMPARISONS_A_TABLE) {
                lines.addAll(table(same.subList(from, Math.min(same.size(), from + COMPARISONS_A_TABLE))));
                lines.add("");
            }
        }
        for (Contest contest : contests) {
            lines.addAll(answers(contest));
        }
        lines.addAll(Headline.of(run, contests));
        return lines.stream()
                .map(line -> Words.oneLine(line).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }

    private static List<String> answers(Contest contest) {
        if (!contest.enoughForks() || !contest.finished()) {
            return List.of();
        }
        Verdict exact = Verdict.of(contest, Precision.EXACT);
        Verdict coarse = Verdict.of(contest, Precision.MILLISECOND);
        String second = coarse.sentence().equals(exact.sentence()) ? "The same." : coarse.sentence();
        return List.of(contest.label(), "  exact:   " + exact.sentence(), "  at 1 ms: " + second, "");
    }

    private static List<String> table(List<Contest> contests) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("", "", contests, contest -> Words.oneLine(contest.workload())));
        rows.add(row("subject", "resolution", contests, contest -> Words.count(contest.size())));
        for (List<Entry> same : Contest.bySubject(contests)) {
            String name = same.get(0).name();
            // A terminal's encoding may have no micro sign.
            String resolution = Entry.resolution(same.stream()).replace('µ', 'u');
            rows.add(row(
                    name,
                    resolution,
                    contests,
                    contest -> contest.entry(name).map(TerminalReport::cost).orElse("-")));
        }
        return rows.stream().map(row -> align(row, rows)).toList();
    }

    private static List<String> row(
            String name, String resolution, List<Contest> contests, Function<Contest, String> cell) {
        return Stream.concat(Stream.of(name, resolution), contests.stream().map(cell))
                .toList();
    }

    private static String cost(Entry entry) {
        return entry.timed()
                ? Words.number(entry.cost().value())
                : entry.status().label();
    }

    private static String align(List<String> row, List<List<String>> rows) {
        return IntStream.range(0, row.size())
                .mapToObj(column -> {
                    int width = rows.stream()
                            .mapToInt(other -> other.get(column).length())
                            .max()
                            .orElseThrow();
                    String padding = " ".repeat(width - row.get(column).length());
                    return column < 2 ? row.get(column) + padding : padding + row.get(column);
                })
                .collect(Collectors.joining("  "));
    }
}
