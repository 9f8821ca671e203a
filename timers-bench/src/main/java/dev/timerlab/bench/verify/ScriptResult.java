package dev.timerlab.bench.verify;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The result of running one script.
 *
 * @param steps the number of steps run, counting every round of a loop
 * @param cutShort whether the queue ran out of time or reached its limit of live timers
 * @param nanos the time taken, as {@link HangDetector#spent} counts it
 */
record ScriptResult(
        @Nullable Failure failure, long resolution, boolean ordersTies, long steps, boolean cutShort, long nanos)
        implements Serializable {
    static ScriptResult failed(Failure failure) {
        return new ScriptResult(failure, 1, true, 0, false, 0);
    }

    ScriptResult withNanos(long time) {
        return new ScriptResult(failure, resolution, ordersTies, steps, cutShort, time);
    }
}
