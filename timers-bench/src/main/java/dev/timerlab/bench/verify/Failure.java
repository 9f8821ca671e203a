package dev.timerlab.bench.verify;

import java.io.Serializable;
import java.util.List;

/**
 * How a script went wrong.
 *
 * @param condition Java that is true of the failing call's {@code result}; empty if the call itself goes wrong
 */
record Failure(Rule rule, String message, String condition, Place place) implements Serializable {
    /**
     * Where in the script.
     *
     * @param path the step's index in the script, then in each body; empty if no step is to blame
     * @param round the round of the enclosing loop
     * @param callback which callback of this {@code expire} was given the wrong {@code result}, from 1; otherwise 0
     */
    record Place(List<Integer> path, int round, int callback) implements Serializable {
        static final Place NOWHERE = new Place(List.of(), 0, 0);
    }
}
