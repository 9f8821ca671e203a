package dev.timerlab.bench.plan;

import dev.timerlab.bench.BadInputException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers of timers as users write them: {@code 500}, {@code 10k}, {@code 2.5m}. */
public final class Sizes {
    static final int MAX = 10_000_000;

    /** A leading zero is refused, so that {@code 1,000} is not taken for the sizes 1 and 0. */
    private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,11}|\\d{1,9}\\.\\d{1,6}(?=[km]))([km]?)");

    private Sizes() {}

    public static int parse(String text) {
        Matcher size = SIZE.matcher(text.strip().replace("_", "").toLowerCase(Locale.ROOT));
        if (size.matches()) {
            int zeros = size.group(2).isEmpty() ? 0 : size.group(2).equals("k") ? 3 : 6;
            double value = new BigDecimal(size.group(1)).movePointRight(zeros).doubleValue();
            if (value >= 1 && value <= MAX && value == Math.rint(value)) {
                return (int) value;
            }
        }
        throw new BadInputException("bad size '" + text + "': give a whole number of timers from 1 to " + format(MAX)
                + ", such as 500, 10k or 1m; commas separate sizes");
    }

    public static String format(int size) {
        if (size % 1_000_000 == 0) {
            return size / 1_000_000 + "m";
        }
        return size % 1_000 == 0 ? size / 1_000 + "k" : Integer.toString(size);
    }
}
