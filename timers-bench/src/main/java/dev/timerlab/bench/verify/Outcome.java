package dev.timerlab.bench.verify;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A child JVM's answer to a script.
 *
 * @param steps how many were taken, every round of a loop counted
 * @param cutShort whether the queue ran out of time or reached its limit of live timers
 * @param nanos the time taken, as {@link Watch} counts it
 */
record Outcome(@Nullable Failure failure, long resolution, long steps, boolean cutShort, long nanos)
        implements Serializable {
    static Outcome failed(Failure failure) {
        return new Outcome(failure, 1, 0, false, 0);
    }

    Outcome taking(long time) {
        return new Outcome(failure, resolution, steps, cutShort, time);
    }
}
