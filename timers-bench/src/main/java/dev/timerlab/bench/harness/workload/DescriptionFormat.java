package dev.timerlab.bench.harness.workload;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;

/**
 * Formats the parameters in a workload's description. Descriptions are stored with each run and compared between runs,
 * so this format must not change.
 */
final class DescriptionFormat {
    private static final MathContext DIGITS = new MathContext(3);

    private DescriptionFormat() {}

    static String of(Duration time) {
        return time.toSeconds() > 0 ? number(time.toNanos() / 1e9) + " s" : number(time.toNanos() / 1e6) + " ms";
    }

    static String percent(double share) {
        return BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
    }

    static String number(double value) {
        return new BigDecimal(value, DIGITS).stripTrailingZeros().toPlainString();
    }
}
