package dev.timerlab.bench.trace;

import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers of one file, whose decimal mark may be a point or a comma.
 *
 * <p>Most numbers show which it is: {@code 0.5} and {@code 1,250,000} both mean a decimal point. But {@code 1,500} and
 * {@code 1.500} are ambiguous: each is either one and a half or fifteen hundred. Such a cell follows the other numbers of
 * the file, and if no earlier one has shown the mark, the later ones are searched. If none shows it, the cell is read only
 * if its mark is the usual decimal mark for the delimiter: a comma with semicolons, and otherwise a point.
 */
final class DecimalMarks {
    private static final Pattern AMBIGUOUS = Pattern.compile("[+\u2212-]?[1-9]\\d{0,2}[.,]\\d{3}");

    /** A way of writing numbers: a decimal mark, with other marks between the thousands. */
    private enum Notation {
        POINT('.', ','),
        COMMA(',', '.');

        private final char decimalMark;
        private final Pattern number;

        Notation(char decimalMark, char otherMark) {
            this.decimalMark = decimalMark;
            String groupMark = "[" + otherMark + "'\u2019\\h]";
            String whole = "(\\d+|[1-9]\\d{0,2}(" + groupMark + "\\d{3})+)";
            String point = "[" + decimalMark + "]";
            number = Pattern.compile(
                    "[+\u2212-]?(" + whole + "(" + point + "\\d*)?|" + point + "\\d+)([eE][+\u2212-]?\\d+)?");
        }

        /** In a number that is not ambiguous, the last point or comma is the decimal mark, unless it is repeated. */
        static @Nullable Notation suggestedBy(String cell) {
            int last = Math.max(cell.lastIndexOf('.'), cell.lastIndexOf(','));
            if (last < 0) {
                return null;
            }
            boolean repeated = cell.indexOf(cell.charAt(last)) < last;
            return (cell.charAt(last) == '.') != repeated ? POINT : COMMA;
        }

        boolean accepts(String cell) {
            return number.matcher(cell).matches();
        }

        /** Reads a cell that this notation accepts, leaving out the marks between its thousands. */
        BigDecimal read(String cell) {
            StringBuilder plain = new StringBuilder(cell.length());
            for (int i = 0; i < cell.length(); i++) {
                char c = cell.charAt(i);
                if (c == decimalMark) {
                    plain.append('.');
                } else if (c == '\u2212') {
                    plain.append('-');
                } else if (Character.isLetterOrDigit(c) || c == '+' || c == '-') {
                    plain.append(c);
                }
            }
            return new BigDecimal(plain.toString());
        }
    }

    private final TraceText text;
    private final char delimiter;
    private final boolean wholeNumbers;
    private final Consumer<Predicate<String>> searchAhead;
    private final Set<Notation> shown = EnumSet.noneOf(Notation.class);

    /** How ambiguous cells are read, from the first of them on. */
    private @Nullable Notation chosen;

    private String firstAmbiguous = "";

    /**
     * Starts on a file.
     *
     * @param wholeNumbers whether its numbers are normally whole, as nanoseconds are
     * @param searchAhead tests the numeric cells of the current row and the later ones, until one passes
     */
    DecimalMarks(TraceText text, char delimiter, boolean wholeNumbers, Consumer<Predicate<String>> searchAhead) {
        this.text = text;
        this.delimiter = delimiter;
        this.wholeNumbers = wholeNumbers;
        this.searchAhead = searchAhead;
    }

    BigDecimal read(String column, String cell) {
        if (AMBIGUOUS.matcher(cell).matches()) {
            if (chosen == null) {
                chosen = choose(column, cell);
                firstAmbiguous = TraceText.quote(cell) + " on line " + text.line();
            }
            return chosen.read(cell);
        }
        Notation suggested = Notation.suggestedBy(cell);
        Notation notation = suggested == null ? Notation.POINT : suggested;
        if (!notation.accepts(cell)) {
            throw text.cellProblem(column, cell, "is not a number");
        }
        if (suggested != null) {
            shown.add(suggested);
            if (chosen != null && chosen != suggested) {
                throw text.cellProblem(
                        column,
                        cell,
                        "has a different decimal mark from other numbers, so " + firstAmbiguous
                                + " is ambiguous; save with no thousands separator, and one decimal mark");
            }
        }
        return notation.read(cell);
    }

    private Notation choose(String column, String cell) {
        if (shown.isEmpty()) {
            searchAhead.accept(this::showsNotation);
        }
        if (shown.size() == 1) {
            return shown.iterator().next();
        }
        Notation usual = delimiter == ';' ? Notation.COMMA : Notation.POINT;
        String remedy = "save with no thousands separator, and '" + usual.decimalMark + "' for decimals";
        if (!shown.isEmpty() || cell.indexOf(usual.decimalMark) < 0) {
            throw text.cellProblem(column, cell, "is ambiguous; " + remedy);
        }
        // Commas and semicolons each go with one decimal mark, but tabs and bars are used with both.
        if (wholeNumbers || (delimiter != ',' && delimiter != ';')) {
            text.warn(column + " " + TraceText.quote(cell) + " is ambiguous, and is read as a number with decimals;"
                    + " if its mark separates thousands, " + remedy);
        }
        return usual;
    }

    private boolean showsNotation(String cell) {
        Notation suggested = Notation.suggestedBy(cell);
        return suggested != null
                && cell.length() <= TimeCells.LENGTH_LIMIT
                && !AMBIGUOUS.matcher(cell).matches()
                && suggested.accepts(cell)
                && shown.add(suggested);
    }
}
