package dev.timerlab.bench;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lays out plain text for a terminal. Tables and wrapped text are made printable, and end with a line break. */
public final class Terminal {
    private static final int WIDTH = 110;
    private static final String GAP = "  ";
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}]+");
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

    /** A space that is not within the brackets of a name such as {@code hashed-wheel[tick=1ms slots=512]}. */
    private static final Pattern BREAK = Pattern.compile(" (?![^\\[]{0,200}])");

    private Terminal() {}

    /** A user's text with a space in place of each run of line breaks and control characters. */
    public static String oneLine(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }

    /** Puts a question mark for each character that cannot be seen, for quoting input in which one may be the fault. */
    public static String markInvisible(String text) {
        return INVISIBLE.matcher(text).replaceAll("?");
    }

    /** Replaces the signs that the tool itself writes and that a terminal's encoding may lack. */
    public static String ascii(String text) {
        return text.replace('µ', 'u').replace('×', 'x').replace('–', '-').replace("±", "+/-");
    }

    /** Aligns rows of equal length. The first {@code textColumns} columns are aligned left, and the others right. */
    public static String table(List<List<String>> rows, int textColumns) {
        List<List<String>> printable = rows.stream()
                .map(row -> row.stream().map(field -> ascii(oneLine(field))).toList())
                .toList();
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        printable.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        StringBuilder table = new StringBuilder();
        for (List<String> row : printable) {
            StringJoiner line = new StringJoiner(GAP);
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - row.get(column).length());
                line.add(column < textColumns ? row.get(column) + padding : padding + row.get(column));
            }
            table.append(line.toString().stripTrailing()).append('\n');
        }
        return table.toString();
    }

    /** An indented list in which each fact is a short label and its text. */
    public static String facts(List<List<String>> facts) {
        return facts.stream()
                .map(fact -> wrap("  %-13s".formatted(fact.get(0)), fact.get(1)))
                .collect(Collectors.joining());
    }

    /** Breaks a paragraph into lines. */
    public static String wrap(String text) {
        return wrap("", text);
    }

    /** Breaks a paragraph into lines that are indented by a label, which starts the first. */
    public static String wrap(String label, String text) {
        return wrap(label, text, WIDTH);
    }

    /** The same within a number of columns. */
    public static String wrap(String label, String text, int width) {
        StringBuilder lines = new StringBuilder(label);
        int used = label.length();
        for (String word : BREAK.split(ascii(oneLine(text)), -1)) {
            if (used > label.length()) {
                boolean full = used + 1 + word.length() > width;
                lines.append(full ? "\n" + " ".repeat(label.length()) : " ");
                used = full ? label.length() : used + 1;
            }
            lines.append(word);
            used += word.length();
        }
        return lines + "\n";
    }
}
