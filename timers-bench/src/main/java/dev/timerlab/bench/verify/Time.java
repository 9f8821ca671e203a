package dev.timerlab.bench.verify;

import java.io.Serializable;

/** A time in a script. In round {@code i} of a loop it is {@code base + i * step % span}; a span of 0 means none. */
record Time(long base, long step, long span) implements Serializable {
    static Time of(long base) {
        return new Time(base, 0, 0);
    }

    static Time rising(long base, long step) {
        return new Time(base, step, 0);
    }

    long at(int round) {
        return base + (span == 0 ? round * step : round * step % span);
    }

    /** A sum that saturates. */
    static long plus(long time, long delay) {
        long sum = time + delay;
        boolean overflowed = ((time ^ sum) & (delay ^ sum)) < 0;
        return !overflowed ? sum : delay < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /** When rule 3 first demands a timer. */
    static long demanded(long deadline, long resolution) {
        return plus(deadline, resolution - 1);
    }
}
