package dev.timerlab.bench.verify;

import java.io.Serializable;

/** A time in a script. In round {@code i} of a loop it is {@code base + i * step % span}; a span of 0 means none. */
record ScriptTime(long base, long step, long span) implements Serializable {
    static ScriptTime of(long base) {
        return new ScriptTime(base, 0, 0);
    }

    static ScriptTime rising(long base, long step) {
        return new ScriptTime(base, step, 0);
    }

    long at(int round) {
        return base + (span == 0 ? round * step : round * step % span);
    }

    /** Adds a delay to a time, saturating instead of overflowing. */
    static long plus(long time, long delay) {
        long sum = time + delay;
        boolean overflowed = ((time ^ sum) & (delay ^ sum)) < 0;
        return !overflowed ? sum : delay < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /** The time from which rule 3 requires a timer with this deadline to fire. */
    static long latestFiring(long deadline, long resolution) {
        return plus(deadline, resolution - 1);
    }
}
