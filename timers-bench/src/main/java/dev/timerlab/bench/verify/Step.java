package dev.timerlab.bench.verify;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * One line of a script. Even a call that only inspects the queue, such as {@code size}, is a step of its own, because
 * it may tidy a lazy structure and so hide a fault. A printed test therefore makes exactly the calls that the check
 * made.
 *
 * @param count the rounds of a loop, or the limit of {@code expire}
 * @param callbackNumber which callback of {@code expire} runs the body, counted from 1
 */
record Step(Action action, ScriptId id, ScriptTime time, int count, int callbackNumber, List<Step> body)
        implements Serializable {
    enum Action {
        SCHEDULE,
        /** Schedules the one payload that all such steps share. */
        SCHEDULE_SHARED,
        SCHEDULE_NULL,
        RESCHEDULE,
        CANCEL,
        DEADLINE,
        POLL,
        /** A poll at the time that the queue asks for. */
        POLL_NEXT,
        NEXT_POLL_TIME,
        RESOLUTION,
        SIZE,
        FOR_EACH,
        CLEAR,
        EXPIRE,
        /** Throws an exception. It occurs only as the last step of a callback. */
        THROW,
        /** Collects garbage, after which no ended timer's payload may be left. */
        COLLECT,
        /** Schedules on a second queue of the same class. */
        SCHEDULE_ON_OTHER_QUEUE,
        /** A loop. Loops occur only at the top level, and the steps in them have no bodies. */
        REPEAT,
        /** A loop during which the heap may not keep growing. */
        LEAK_LOOP;

        Step step() {
            return at(ScriptId.NONE, ScriptTime.of(0));
        }

        Step at(ScriptId id, ScriptTime time) {
            return new Step(this, id, time, 0, 0, List.of());
        }
    }

    static final int NO_LIMIT = -1;
    static final String SHARED_PAYLOAD = "shared";

    static Step expire(ScriptTime now, int limit, int callbackNumber, List<Step> callback) {
        return new Step(Action.EXPIRE, ScriptId.NONE, now, limit, callbackNumber, callback);
    }

    boolean schedules() {
        return action == Action.SCHEDULE || action == Action.SCHEDULE_SHARED;
    }

    boolean isLoop() {
        return action == Action.REPEAT || action == Action.LEAK_LOOP;
    }

    Step with(ScriptId other) {
        return new Step(action, other, time, count, callbackNumber, body);
    }

    Step with(ScriptTime other) {
        return new Step(action, id, other, count, callbackNumber, body);
    }

    Step withCount(int other) {
        return new Step(action, id, time, other, callbackNumber, body);
    }

    Step withBody(List<Step> other) {
        return new Step(action, id, time, count, callbackNumber, other);
    }

    /** Returns the steps and all those nested in them, in order. */
    static Stream<Step> flatten(List<Step> steps) {
        return steps.stream().flatMap(step -> Stream.concat(Stream.of(step), flatten(step.body)));
    }

    static boolean uses(List<Step> steps, Action action) {
        return flatten(steps).anyMatch(step -> step.action == action);
    }
}
