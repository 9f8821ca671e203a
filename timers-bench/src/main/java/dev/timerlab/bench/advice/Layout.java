package dev.timerlab.bench.advice;

import dev.timerlab.bench.chart.Words;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plain text for a terminal of any encoding. */
final class Layout {
    private static final int WIDTH = 110;
    private static final double HOUR = 3600e9;
    private static final String LABEL = "  %-13s";

    private Layout() {}

    static String time(double ns) {
        if (ns >= 2 * HOUR) {
            return ns >= 48 * HOUR ? Words.number(ns / HOUR / 24) + " days" : Words.number(ns / HOUR) + " h";
        }
        return Words.duration(ns).replace('\u00b5', 'u');
    }

    static String bytes(double bytes) {
        return bytes < 1e6 ? Words.number(bytes / 1e3) + " KB" : Words.number(bytes / 1e6) + " MB";
    }

    static String paragraph(String text) {
        return wrap("", text);
    }

    /** Each fact is a label and its text. */
    static String facts(List<List<String>> facts) {
        return facts.stream()
                .map(fact -> wrap(LABEL.formatted(fact.get(0)), fact.get(1)))
                .collect(Collectors.joining());
    }

    /** The first column is set left, and the others right. */
    static String table(List<List<String>> rows) {
        String format = IntStream.range(0, rows.get(0).size())
                .mapToObj(column -> (column == 0 ? "  %-" : "  %")
                        + rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(Collectors.joining());
        return rows.stream()
                .map(row -> format.formatted(row.toArray()).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }

    /** Breaks no line within the brackets of a name. */
    private static String wrap(String label, String text) {
        StringBuilder lines = new StringBuilder(label);
        int used = label.length();
        for (String word : text.split(" (?![^\\[]*])", -1)) {
            if (used > label.length()) {
                boolean full = used + 1 + word.length() > WIDTH;
                lines.append(full ? "\n" + " ".repeat(label.length()) : " ");
                used = full ? label.length() : used + 1;
            }
            lines.append(word);
            used += word.length();
        }
        return lines + "\n";
    }
}
