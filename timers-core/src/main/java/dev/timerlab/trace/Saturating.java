package dev.timerlab.trace;

/** Arithmetic on times that saturates at the maximum instead of overflowing. */
final class Saturating {
    private Saturating() {}

    static long distance(long one, long other) {
        long span = Math.max(one, other) - Math.min(one, other);
        return span < 0 ? Long.MAX_VALUE : span;
    }
}
