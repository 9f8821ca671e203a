package dev.timerlab.trace;

/** Arithmetic on times that saturates at the maximum instead of overflowing. */
final class Saturating {
    private Saturating() {}

    /** Adds a span, which must not be negative, to a time. */
    static long after(long time, long span) {
        long sum = time + span;
        return sum < time ? Long.MAX_VALUE : sum;
    }

    static long distance(long one, long other) {
        long span = Math.max(one, other) - Math.min(one, other);
        return span < 0 ? Long.MAX_VALUE : span;
    }
}
