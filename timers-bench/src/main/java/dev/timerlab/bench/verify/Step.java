package dev.timerlab.bench.verify;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * One line of a script. Looking at the queue is a step like any other, because a look may tidy a lazy structure and
 * so hide a fault; printed code then makes exactly the calls that the check made.
 *
 * @param count a loop's rounds, or the limit of {@code expire}
 * @param turn the callback of {@code expire}, from 1, that runs the body
 */
record Step(Op op, Id id, Time time, int count, int turn, List<Step> body) implements Serializable {
    enum Op {
        SCHEDULE,
        /** With the one payload that all such steps share. */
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
        /** Only as the last step of a callback. */
        THROW,
        /** Collects garbage, after which no ended timer's payload may be left. */
        COLLECT,
        /** Schedules on a second queue of the same class. */
        NEIGHBOUR,
        /** A loop. Loops stand at the top level, and their steps have no bodies. */
        REPEAT,
        /** A loop during which the heap may not keep growing. */
        WEIGH;

        Step step() {
            return at(Id.NONE, Time.of(0));
        }

        Step at(Id id, Time time) {
            return new Step(this, id, time, 0, 0, List.of());
        }
    }

    static final int NO_LIMIT = -1;
    static final String SHARED_PAYLOAD = "shared";

    static Step expire(Time now, int limit, int turn, List<Step> callback) {
        return new Step(Op.EXPIRE, Id.NONE, now, limit, turn, callback);
    }

    boolean schedules() {
        return op == Op.SCHEDULE || op == Op.SCHEDULE_SHARED;
    }

    boolean isLoop() {
        return op == Op.REPEAT || op == Op.WEIGH;
    }

    Step with(Id other) {
        return new Step(op, other, time, count, turn, body);
    }

    Step with(Time other) {
        return new Step(op, id, other, count, turn, body);
    }

    Step withCount(int other) {
        return new Step(op, id, time, other, turn, body);
    }

    Step withBody(List<Step> other) {
        return new Step(op, id, time, count, turn, other);
    }

    /** The steps and all within them, in order. */
    static Stream<Step> flatten(List<Step> steps) {
        return steps.stream().flatMap(step -> Stream.concat(Stream.of(step), flatten(step.body)));
    }

    static boolean uses(List<Step> steps, Op op) {
        return flatten(steps).anyMatch(step -> step.op == op);
    }
}
