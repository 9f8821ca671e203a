package dev.timerlab.bench.verify;

/** Values as Java source. */
final class JavaLiterals {
    private static final long NEAR = 1L << 32;

    private JavaLiterals() {}

    static String literal(long value) {
        if (value == (int) value) {
            return Long.toString(value);
        }
        if (value > Long.MAX_VALUE - NEAR) {
            return value == Long.MAX_VALUE ? "Long.MAX_VALUE" : "Long.MAX_VALUE - " + literal(Long.MAX_VALUE - value);
        }
        if (value < Long.MIN_VALUE + NEAR) {
            return value == Long.MIN_VALUE ? "Long.MIN_VALUE" : "Long.MIN_VALUE + " + literal(value - Long.MIN_VALUE);
        }
        return value + "L";
    }

    /** Quotes one of the verifier's own messages, in which only quotation marks need escaping. */
    static String literal(String text) {
        return '"' + text.replace("\"", "\\\"") + '"';
    }

    /** Writes a time as an expression for a loop whose counter is {@code i}. */
    static String literal(ScriptTime time) {
        if (time.step() == 0) {
            return literal(time.base());
        }
        return (time.base() == 0 ? "" : literal(time.base()) + " + ") + "i * " + time.step() + "L"
                + (time.span() == 0 ? "" : " % " + time.span() + "L");
    }
}
