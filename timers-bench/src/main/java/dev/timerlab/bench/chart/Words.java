package dev.timerlab.bench.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Numbers, lists and names as a reader sees them, the same in every locale. */
public final class Words {
    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final List<String> TIME_UNITS = List.of("ns", "µs", "ms", "s");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}]+");

    private Words() {}

    /** Three significant digits, without trailing zeros. */
    public static String number(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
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

    public static String ratio(double value) {
        return value < 10 ? String.format(Locale.ROOT, "%.2f", value) : number(value);
    }

    public static String percent(double share) {
        return share > 0 && share < 0.001 ? "<0.1%" : String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    public static String duration(double ns) {
        double value = ns;
        int unit = 0;
        while (value >= 999.5 && unit < TIME_UNITS.size() - 1) {
            value /= 1000;
            unit++;
        }
        return ns == 0 ? "0" : number(value) + " " + TIME_UNITS.get(unit);
    }

    /** Such as "a, b and c". */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** A user's text with no line break or control character. */
    public static String oneLine(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }

    /** A short part of a file's name. One that had to be changed gains a hash, so that it stays apart from others. */
    static String slug(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String slug = plain.substring(0, Math.min(plain.length(), 40));
        return slug.equals(name) ? slug : slug + "-" + digest(name);
    }

    private static String digest(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, 12);
    }
}
