package dev.timerlab.bench;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers, lengths of time and lists as users read and write them, the same in every locale. */
public final class Units {
    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final List<String> TIME_UNITS = List.of("ns", "µs", "ms", "s");

    private static final Pattern TIME = Pattern.compile("(\\d{1,19}(?:\\.\\d{1,9})?) ?(\\p{L}+)");
    private static final List<String> WRITTEN_UNITS = List.of("ns", "us", "ms", "s");
    private static final Map<String, Long> UNIT_NANOS = Map.of(
            "ns", 1L,
            "us", 1_000L,
            "\u00b5s", 1_000L,
            "\u03bcs", 1_000L,
            "ms", 1_000_000L,
            "s", 1_000_000_000L,
            "m", 60_000_000_000L,
            "min", 60_000_000_000L,
            "h", 3_600_000_000_000L,
            "d", 86_400_000_000_000L);

    private Units() {}

    /** Three significant digits, without trailing zeros. */
    public static String number(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }

    /** Keeps only as many significant digits as are known. */
    public static double rounded(double value, int digits) {
        return BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue();
    }

    /** For a rate that can be all but zero. */
    public static String rate(double value) {
        return value > 0 && value < 0.001 ? "<0.001" : number(value);
    }

    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    public static String count(long value, String noun) {
        return count(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** Two decimals below 10, so that ratios near 1 line up. */
    public static String ratio(double value) {
        return value < 10 ? String.format(Locale.ROOT, "%.2f", value) : number(value);
    }

    public static String percent(double share) {
        return share > 0 && share < 0.001 ? "<0.1%" : String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    public static String bytes(double bytes) {
        return bytes < 1e6 ? number(bytes / 1e3) + " KB" : number(bytes / 1e6) + " MB";
    }

    /** Such as "a, b and c". */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** Three significant digits, in a unit from nanoseconds to seconds. */
    public static String duration(double ns) {
        double value = ns;
        int unit = 0;
        while (value >= 999.5 && unit < TIME_UNITS.size() - 1) {
            value /= 1000;
            unit++;
        }
        return ns == 0 ? "0" : number(value) + " " + TIME_UNITS.get(unit);
    }

    /** The same, but in hours from two hours on, and in days from two days on. */
    public static String longDuration(double ns) {
        double hours = ns / 3600e9;
        if (hours < 2) {
            return duration(ns);
        }
        return hours < 48 ? number(hours) + " h" : number(hours / 24) + " days";
    }

    /**
     * Reads a time such as {@code 250us}, {@code 1.5s} or {@code 10min}. Only 0 needs no unit. The result is empty unless
     * the time is a whole number of nanoseconds that fits a long.
     */
    public static Optional<Duration> parseDuration(String text) {
        String plain = text.strip().replace("_", "").toLowerCase(Locale.ROOT);
        Matcher time = TIME.matcher(plain.equals("0") ? "0s" : plain);
        Long unit = time.matches() ? UNIT_NANOS.get(time.group(2)) : null;
        if (unit == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(Duration.ofNanos(new BigDecimal(time.group(1))
                    .multiply(BigDecimal.valueOf(unit))
                    .longValueExact()));
        } catch (ArithmeticException notWholeOrTooLong) {
            return Optional.empty();
        }
    }

    /** The one spelling of a time in a cell's name: a whole number of the largest unit, up to seconds, that allows it. */
    public static String exactDuration(Duration time) {
        long value = time.toNanos();
        int unit = 0;
        for (; value % 1000 == 0 && unit < WRITTEN_UNITS.size() - 1; unit++) {
            value /= 1000;
        }
        return value + WRITTEN_UNITS.get(unit);
    }

    /** Every digit of a time, in the largest unit that leaves a whole part, such as "1.048576 ms". */
    public static String unroundedDuration(BigInteger ns) {
        int unit = Math.min(WRITTEN_UNITS.size() - 1, (ns.toString().length() - 1) / 3);
        return new BigDecimal(ns, 3 * unit).stripTrailingZeros().toPlainString() + " " + WRITTEN_UNITS.get(unit);
    }

    /** A forecast, in whole seconds or minutes. */
    public static String roughDuration(double seconds) {
        return seconds < 100 ? Math.round(seconds) + " s" : Math.round(seconds / 60) + " min";
    }
}
