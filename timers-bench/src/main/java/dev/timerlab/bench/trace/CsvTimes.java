package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.trace.CsvHeader.TimeColumn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the time cells of one CSV file into nanoseconds, in decimal arithmetic.
 *
 * <p>A cell such as {@code 1,500} is a number with either decimal mark. It takes the mark that earlier cells showed.
 * Before any has, it is read only if its mark is the delimiter's usual one: a comma with semicolons, else a point.
 */
final class CsvTimes {
    private static final int LENGTH_LIMIT = 100;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(10).toArray();

    private static final Pattern LONG_EXPONENT = Pattern.compile("[eE][+-]?0*[1-9]\\d{3,}$");

    /** A way of writing numbers: a decimal mark, with other marks between the thousands. */
    private enum Notation {
        POINT('.', ','),
        COMMA(',', '.');

        private final char decimalMark;
        private final Pattern groupMark;
        private final Pattern number;

        Notation(char decimalMark, char otherMark) {
            this.decimalMark = decimalMark;
            groupMark = Pattern.compile("[" + otherMark + "'\u2019\\h]");
            String whole = "(\\d+|[1-9]\\d{0,2}(" + groupMark + "\\d{3})+)";
            String point = "[" + decimalMark + "]";
            number = Pattern.compile("[+-]?(" + whole + "(" + point + "\\d*)?|" + point + "\\d+)([eE][+-]?\\d+)?");
        }

        @Nullable
        BigDecimal read(String cell) {
            return number.matcher(cell).matches()
                    ? new BigDecimal(groupMark.matcher(cell).replaceAll("").replace(decimalMark, '.'))
                    : null;
        }
    }

    private final TraceText text;
    private final Notation usual;

    private @Nullable Notation shown;
    private boolean rounded;

    CsvTimes(TraceText text, char delimiter) {
        this.text = text;
        usual = delimiter == ';' ? Notation.COMMA : Notation.POINT;
    }

    long nanos(TimeColumn column, String cell) {
        if (cell.isEmpty()) {
            throw text.problem(column.name() + " is missing");
        }
        long plain = plainDigits(cell);
        if (plain >= 0 && plain <= Long.MAX_VALUE / POWERS_OF_TEN[column.exponent()]) {
            return plain * POWERS_OF_TEN[column.exponent()];
        }
        BigDecimal exact = value(column, cell).movePointRight(column.exponent());
        BigDecimal whole = exact.setScale(0, RoundingMode.HALF_EVEN);
        if (!rounded && whole.compareTo(exact) != 0) {
            rounded = true;
            text.warn(describe(column, cell) + " and any later time like it is rounded to the nearest nanosecond");
        }
        try {
            return whole.longValueExact();
        } catch (ArithmeticException e) {
            throw problem(column, cell, "is out of range: nanoseconds must fit in 64 bits, about 292 years from 0");
        }
    }

    /** The value of a cell that is only digits, as nearly all are; negative for any other, or one too large. */
    private static long plainDigits(String cell) {
        long value = 0;
        for (int i = 0; i < cell.length(); i++) {
            int digit = cell.charAt(i) - '0';
            if (digit < 0 || digit > 9 || value >= Long.MAX_VALUE / 10) {
                return -1;
            }
            value = 10 * value + digit;
        }
        return value;
    }

    private BigDecimal value(TimeColumn column, String cell) {
        if (cell.length() > LENGTH_LIMIT || LONG_EXPONENT.matcher(cell).find()) {
            throw problem(column, cell, "is past the limit of " + LENGTH_LIMIT + " characters and an exponent of 999");
        }
        String signed = cell.replace('\u2212', '-');
        BigDecimal withPoint = Notation.POINT.read(signed);
        BigDecimal withComma = Notation.COMMA.read(signed);
        if (withPoint != null && withComma != null) {
            return withPoint.compareTo(withComma) == 0 || settle(column, cell) == Notation.POINT
                    ? withPoint
                    : withComma;
        }
        BigDecimal only = withPoint != null ? withPoint : withComma;
        if (only == null) {
            throw problem(column, cell, "is not a number");
        }
        shown = withPoint != null ? Notation.POINT : Notation.COMMA;
        return only;
    }

    private Notation settle(TimeColumn column, String cell) {
        if (shown != null) {
            return shown;
        }
        if (cell.indexOf(usual.decimalMark) < 0) {
            throw problem(
                    column,
                    cell,
                    "is ambiguous; save with no thousands separator, and '" + usual.decimalMark + "' for decimals");
        }
        return usual;
    }

    private BadInputException problem(TimeColumn column, String cell, String cause) {
        return text.problem(describe(column, cell) + " " + cause);
    }

    private static String describe(TimeColumn column, String cell) {
        return column.name() + " " + TraceText.quote(cell);
    }
}
