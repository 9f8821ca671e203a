package dev.timerlab.bench.trace;

import dev.timerlab.bench.trace.CsvHeader.TimeColumn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Turns the time cells of one file into nanoseconds. The arithmetic is decimal, so that no digit is lost. */
final class TimeCells {
    static final int LENGTH_LIMIT = 100;

    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(10).toArray();
    private static final Pattern LONG_EXPONENT = Pattern.compile("[eE][+\u2212-]?0*[1-9]\\d{3,}$");

    private final TraceText text;
    private final DecimalMarks numbers;
    private final RoundingCheck rounding;

    private boolean warnedOfFraction;

    TimeCells(TraceText text, DecimalMarks numbers, RoundingCheck rounding) {
        this.text = text;
        this.numbers = numbers;
        this.rounding = rounding;
    }

    long nanos(TimeColumn column, String cell) {
        if (cell.isEmpty()) {
            throw text.problem(column.name() + " is missing");
        }
        long plain = plainDigits(cell);
        if (plain >= 0 && plain <= Long.MAX_VALUE / POWERS_OF_TEN[column.exponent()]) {
            rounding.plainTime(cell);
            return plain * POWERS_OF_TEN[column.exponent()];
        }
        return nanosOfAnyNumber(column, cell);
    }

    /** Returns the value of a cell that is only digits, as nearly all are; -1 for any other, or for one too large. */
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

    private long nanosOfAnyNumber(TimeColumn column, String cell) {
        boolean hasExponent = cell.indexOf('e') >= 0 || cell.indexOf('E') >= 0;
        if (cell.length() > LENGTH_LIMIT
                || (hasExponent && LONG_EXPONENT.matcher(cell).find())) {
            throw text.cellProblem(
                    column.name(), cell, "is past the limit of " + LENGTH_LIMIT + " characters and an exponent of 999");
        }
        BigDecimal value = numbers.read(column.name(), cell);
        rounding.time(column, cell, value);
        BigDecimal exact = value.movePointRight(column.exponent());
        BigDecimal whole = exact.setScale(0, RoundingMode.HALF_EVEN);
        if (!warnedOfFraction && whole.compareTo(exact) != 0) {
            warnedOfFraction = true;
            text.warn(column.name() + " " + TraceText.quote(cell)
                    + " and any later time like it is rounded to the nearest nanosecond");
        }
        try {
            return whole.longValueExact();
        } catch (ArithmeticException e) {
            throw text.cellProblem(
                    column.name(), cell, "is out of range: nanoseconds must fit in 64 bits, about 292 years from 0");
        }
    }
}
