package dev.timerlab.bench;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as users write them: {@code 250us}, {@code 1.5s}, {@code 10min}. */
public final class Durations {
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

    private Durations() {}

    /** Empty unless the text is a whole number of nanoseconds that fits a long. Only 0 needs no unit. */
    public static Optional<Duration> parse(String text) {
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
    public static String format(Duration time) {
        long value = time.toNanos();
        int unit = 0;
        for (; value % 1000 == 0 && unit < WRITTEN_UNITS.size() - 1; unit++) {
            value /= 1000;
        }
        return value + WRITTEN_UNITS.get(unit);
    }
}
