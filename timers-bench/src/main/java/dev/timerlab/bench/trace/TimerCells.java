package dev.timerlab.bench.trace;

import java.util.regex.Pattern;

/**
 * Timers' names as the cells of one CSV file. A name that a spreadsheet might take for a formula, a number, a date or a
 * truth value is written after an apostrophe, and read back without it.
 *
 * <p>A file that was not written by this tool may use {@code '=a} and {@code =a} for two timers, and they must stay
 * apart. So the first name that needs an apostrophe decides for the whole file. If it has none, every cell is taken as it
 * is. If it has one, apostrophes are removed, and a later cell that lacks one gets a suffix to keep it distinct.
 */
final class TimerCells {
    private static final String MARK = "'";
    private static final Pattern WORD_WITH_A_VALUE =
            Pattern.compile("(?i)true|false|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
                    + "(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?[-/., ]*+\\d[-/., \\d]*+");
    private static final int LONGEST_DATE = 20;

    private boolean settled;
    private boolean marks;

    static String cell(String name) {
        String marked = needsMark(name) ? MARK + name : name;
        for (int i = 0; i < marked.length(); i++) {
            char c = marked.charAt(i);
            if (c == ',' || c == ';' || c == '"' || Character.isWhitespace(c)) {
                return '"' + marked.replace("\"", "\"\"") + '"';
            }
        }
        return marked;
    }

    String name(String cell) {
        if (!needsMark(cell)) {
            return cell;
        }
        boolean marked = cell.length() > 1 && cell.startsWith(MARK) && needsMark(cell.substring(1));
        if (!settled) {
            settled = true;
            marks = marked;
        }
        if (!marks) {
            return cell;
        }
        return marked ? cell.substring(1) : cell + " (unmarked)";
    }

    private static boolean needsMark(String name) {
        int first = name.codePointAt(0);
        return !Character.isLetter(first)
                || (name.length() <= LONGEST_DATE
                        && mayStartWord(name)
                        && WORD_WITH_A_VALUE.matcher(name).matches());
    }

    /** A quick test that saves most names the regular expression, whose words all start with three letters. */
    private static boolean mayStartWord(String name) {
        return name.length() > 3 && Character.isLetter(name.charAt(1)) && Character.isLetter(name.charAt(2));
    }
}
