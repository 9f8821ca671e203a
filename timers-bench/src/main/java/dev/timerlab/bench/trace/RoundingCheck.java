package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.trace.CsvHeader.TimeColumn;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the numbers of one file that a spreadsheet has rounded. A rounded time is wrong, and rounded ids merge different
 * timers into one. A spreadsheet loses digits in two ways:
 *
 * <ul>
 *   <li>It saves a number of 12 digits or more as it displays it: 1767225600123 becomes {@code 1.76723E+12}.
 *   <li>It holds only 15 significant digits: 1767225600123456789 becomes {@code 1.76722560012346E+18} or {@code
 *       1767225600123460000}.
 * </ul>
 *
 * <p>The same spellings can be exact, as {@code 3.6E+12} is for an hour in nanoseconds. So a cell is refused only if it
 * is very likely to be rounded, and otherwise the file gets a warning. A number with no plus sign in its exponent, such
 * as {@code 1.25E12}, is never refused.
 */
final class RoundingCheck {
    /** Spreadsheets and printf write the exponent's plus sign. People and Java, whose numbers are exact, do not. */
    private static final Pattern SCIENTIFIC = Pattern.compile("[+\u2212-]?([1-9](?:[.,]\\d{1,30})?)[eE]\\+(\\d{1,3})");

    private static final int DIGITS_DISPLAYED = 6;
    private static final int DIGITS_HELD = 15;
    /** A spreadsheet switches to scientific notation by itself from this exponent on. */
    private static final int LARGE_EXPONENT = 11;
    /** The exponent of a date in seconds since 1970, the smallest kind of timestamp. */
    private static final int TIMESTAMP_EXPONENT = 9;
    /** A second is ten to this power in nanoseconds. */
    private static final int SECONDS_EXPONENT = 9;
    /** A number with no more digits than this, such as {@code 1.5E+03}, was most likely chosen to be round. */
    private static final int ROUND_DIGITS = 2;

    private static final String REMEDY = "use the original file, or import the column into the spreadsheet as text";

    /** A number in scientific notation that does not state all the digits before its decimal mark. */
    private record Shortened(int digits, int exponent) {
        static final Shortened NO = new Shortened(0, 0);

        static Shortened of(String cell) {
            if (cell.indexOf('+') < 0) {
                return NO;
            }
            Matcher parts = SCIENTIFIC.matcher(cell);
            if (!parts.matches()) {
                return NO;
            }
            int digits = Math.max(1, parts.group(1).length() - 1);
            int exponent = Integer.parseInt(parts.group(2));
            return digits > exponent ? NO : new Shortened(digits, exponent);
        }

        boolean isLarge() {
            return exponent >= LARGE_EXPONENT;
        }

        boolean isRound() {
            return digits <= ROUND_DIGITS;
        }
    }

    /** Tells whether every long whole number of a column has only zeros after its 15th digit. */
    private static final class ZeroedDigits {
        /** The chance that this many digits are all zero by accident is one in a million. */
        private static final int ENOUGH_ZEROS = 6;

        private boolean disproved;
        private long zeros;
        private boolean usesLastHeldDigit;

        void add(String cell) {
            if (disproved || cell.length() <= DIGITS_HELD || !isDigits(cell)) {
                return;
            }
            for (int i = DIGITS_HELD; i < cell.length(); i++) {
                disproved |= cell.charAt(i) != '0';
                zeros++;
            }
            usesLastHeldDigit |= cell.charAt(DIGITS_HELD - 1) != '0';
        }

        boolean found() {
            return !disproved && zeros >= ENOUGH_ZEROS;
        }

        private static boolean isDigits(String cell) {
            for (int i = 0; i < cell.length(); i++) {
                if (cell.charAt(i) < '0' || cell.charAt(i) > '9') {
                    return false;
                }
            }
            return true;
        }
    }

    private final TraceText text;
    private final ZeroedDigits times = new ZeroedDigits();
    private final ZeroedDigits ids = new ZeroedDigits();

    private boolean warned;

    RoundingCheck(TraceText text) {
        this.text = text;
    }

    /** Checks a time that is written as plain digits. */
    void plainTime(String cell) {
        times.add(cell);
    }

    /** Checks a time that is written in any other way. */
    void time(TimeColumn column, String cell, BigDecimal value) {
        Shortened number = Shortened.of(cell);
        boolean large =
                number.isLarge() || number.exponent() + column.exponent() >= TIMESTAMP_EXPONENT + SECONDS_EXPONENT;
        boolean typical = !number.isRound() && (number.digits() <= DIGITS_DISPLAYED || number.digits() == DIGITS_HELD);
        if (large && typical) {
            throw lostDigits(column.name(), cell);
        }
        if (large || !number.isRound()) {
            warnOnce(column.name(), cell);
        } else if (value.scale() >= 0 && value.precision() - value.scale() > DIGITS_HELD) {
            times.add(value.toBigInteger().abs().toString());
        }
    }

    /** Refuses a shortened timestamp that is also the row's deadline: the rounding has swallowed the delay. */
    void timeEqualsDeadline(String column, String cell) {
        if (Shortened.of(cell).exponent() >= TIMESTAMP_EXPONENT) {
            throw lostDigits(column, cell);
        }
    }

    /** Checks a timer's name. Unlike a time, a long id is never meant to be round. */
    void timer(String cell) {
        if (Character.isLetter(cell.charAt(0))) {
            return;
        }
        Shortened number = Shortened.of(cell);
        if (number.isLarge()) {
            throw lostDigits("timer", cell);
        }
        if (!number.isRound()) {
            warnOnce("timer", cell);
        }
        ids.add(cell);
    }

    /** Warns of what only all the rows together show. */
    void finish() {
        // A clock that ticks in milliseconds or microseconds also gives zeros, but they start before the 16th digit.
        if (times.found() && times.usesLastHeldDigit) {
            warnOfZeros("time");
        }
        if (ids.found()) {
            warnOfZeros("timer id");
        }
    }

    private BadInputException lostDigits(String column, String cell) {
        return text.problem(column + " " + TraceText.quote(cell)
                + " has lost digits, as when a spreadsheet has rounded a long number; " + REMEDY);
    }

    private void warnOnce(String column, String cell) {
        if (!warned) {
            warned = true;
            text.warn(column + " " + TraceText.quote(cell)
                    + " is taken as exact, but it has lost digits if a spreadsheet rounded it");
        }
    }

    private void warnOfZeros(String kind) {
        text.warnOfFile("every long " + kind + " has only zeros after its 15th digit, so a spreadsheet may have rounded"
                + " them and lost digits; if so, " + REMEDY);
    }
}
