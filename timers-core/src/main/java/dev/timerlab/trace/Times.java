package dev.timerlab.trace;

/** Arithmetic on times that stops at the ends of a long. */
final class Times {
    private Times() {}

    /** A time and a span that is not negative. */
    static long after(long time, long span) {
        long sum = time + span;
        return sum < time ? Long.MAX_VALUE : sum;
    }

    static long distance(long one, long other) {
        long span = Math.max(one, other) - Math.min(one, other);
        return span < 0 ? Long.MAX_VALUE : span;
    }
}
