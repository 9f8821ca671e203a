package dev.timerlab.queue;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * One step of an {@link OperationScript}. Any values make sense in any state, so a list of steps can be shrunk freely.
 *
 * @param noise picks the timer, the exact time, and what callbacks do
 */
record ScriptStep(Action action, Reach reach, long noise) {
    /** What a step does, and how often. */
    enum Action {
        SCHEDULE(130),
        SCHEDULE_BURST(12),
        RESCHEDULE(90),
        CANCEL(50),
        POLL(30),
        POLL_WHEN_ASKED(40),
        EXPIRE(10),
        EXPIRE_REENTRANT(16),
        EXPIRE_THROWING(8),
        STEP_BACK(6),
        VISIT(3),
        CLEAR(1);

        private final int weight;

        Action(int weight) {
            this.weight = weight;
        }
    }

    /** Where a step's time lies, and how often. */
    enum Reach {
        /** The last time chosen, again. */
        TIE(6),
        NOW(2),
        /** Within a few ticks. */
        NEAR(10),
        /** Within thousands of ticks. */
        MEDIUM(8),
        /** At a distance of any magnitude. */
        FAR(3),
        PAST(2),
        /** At or beside an end of time, or zero. */
        EXTREME(1);

        private final int weight;

        Reach(int weight) {
            this.weight = weight;
        }
    }

    /** Each action, as many times as its weight. */
    static final List<Action> ACTIONS = Arrays.stream(Action.values())
            .flatMap(action -> Collections.nCopies(action.weight, action).stream())
            .toList();

    /** Each reach, as many times as its weight. */
    static final List<Reach> REACHES = Arrays.stream(Reach.values())
            .flatMap(reach -> Collections.nCopies(reach.weight, reach).stream())
            .toList();

    static ScriptStep random(RandomGenerator random) {
        return new ScriptStep(
                ACTIONS.get(random.nextInt(ACTIONS.size())),
                REACHES.get(random.nextInt(REACHES.size())),
                random.nextLong());
    }
}
