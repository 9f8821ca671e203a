package dev.timerlab.bench.verify;

import dev.timerlab.Deadlines;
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

    /** The time from which rule 3 requires a timer with this deadline to fire. */
    static long latestFiring(long deadline, long resolution) {
        return Deadlines.after(deadline, resolution - 1);
    }
}
