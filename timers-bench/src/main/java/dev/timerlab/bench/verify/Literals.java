package dev.timerlab.bench.verify;

/** Values as Java source. */
final class Literals {
    private static final long NEAR = 1L << 32;

    private Literals() {}

    static String of(long value) {
        if (value == (int) value) {
            return Long.toString(value);
        }
        if (value > Long.MAX_VALUE - NEAR) {
            return value == Long.MAX_VALUE ? "Long.MAX_VALUE" : "Long.MAX_VALUE - " + of(Long.MAX_VALUE - value);
        }
        if (value < Long.MIN_VALUE + NEAR) {
            return value == Long.MIN_VALUE ? "Long.MIN_VALUE" : "Long.MIN_VALUE + " + of(value - Long.MIN_VALUE);
        }
        return value + "L";
    }

    /** For the verifier's own words, in which only quotes need escaping. */
    static String of(String text) {
        return '"' + text.replace("\"", "\\\"") + '"';
    }

    /** In a loop whose counter is {@code i}. */
    static String of(Time time) {
        if (time.step() == 0) {
            return of(time.base());
        }
        return (time.base() == 0 ? "" : of(time.base()) + " + ") + "i * " + time.step() + "L"
                + (time.span() == 0 ? "" : " % " + time.span() + "L");
    }
}
