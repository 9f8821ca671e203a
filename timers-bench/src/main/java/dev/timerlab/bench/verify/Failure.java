package dev.timerlab.bench.verify;

import java.io.Serializable;
import java.util.List;

/**
 * How a script went wrong.
 *
 * @param condition a Java expression that is true of the failing call's {@code result}; empty if the call itself throws
 *     or hangs
 */
record Failure(FailureKind kind, String message, String condition, Location location) implements Serializable {
    /**
     * Where in the script a failure happened.
     *
     * @param path the step's index in the script, followed by its index in each nested body; empty if no step caused it
     * @param round the round of the enclosing loop
     * @param callback which callback of this {@code expire} was given the wrong {@code result}, counted from 1;
     *     otherwise 0
     */
    record Location(List<Integer> path, int round, int callback) implements Serializable {
        static final Location NOWHERE = new Location(List.of(), 0, 0);
    }
}
