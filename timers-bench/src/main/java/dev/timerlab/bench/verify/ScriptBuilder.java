package dev.timerlab.bench.verify;

import dev.timerlab.bench.verify.Step.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Builds a script. A timer is known by the number that it is scheduled under. */
final class ScriptBuilder {
    private final List<Step> steps = new ArrayList<>();

    static List<Step> of(Consumer<ScriptBuilder> body) {
        ScriptBuilder builder = new ScriptBuilder();
        body.accept(builder);
        return List.copyOf(builder.steps);
    }

    static Script script(Consumer<ScriptBuilder> body) {
        return new Script.Listed(of(body));
    }

    ScriptBuilder add(Action... actions) {
        for (Action action : actions) {
            steps.add(action.step());
        }
        return this;
    }

    ScriptBuilder add(Step step) {
        steps.add(step);
        return this;
    }

    ScriptBuilder add(Action action, int timer, long time) {
        return add(action.at(ScriptId.of(timer), ScriptTime.of(time)));
    }

    ScriptBuilder schedule(int timer, long deadline) {
        return schedule(timer, ScriptTime.of(deadline));
    }

    ScriptBuilder schedule(int timer, ScriptTime deadline) {
        return add(Action.SCHEDULE.at(ScriptId.of(timer), deadline));
    }

    /** Schedules one timer for each deadline, numbered from 1. */
    ScriptBuilder scheduleAll(long... deadlines) {
        for (int i = 0; i < deadlines.length; i++) {
            schedule(i + 1, deadlines[i]);
        }
        return this;
    }

    ScriptBuilder reschedule(int timer, long deadline) {
        return reschedule(ScriptId.of(timer), ScriptTime.of(deadline));
    }

    ScriptBuilder reschedule(ScriptId id, ScriptTime deadline) {
        return add(Action.RESCHEDULE.at(id, deadline));
    }

    ScriptBuilder cancel(int timer) {
        return cancel(ScriptId.of(timer));
    }

    ScriptBuilder cancel(ScriptId id) {
        return add(Action.CANCEL.at(id, ScriptTime.of(0)));
    }

    ScriptBuilder deadline(ScriptId id) {
        return add(Action.DEADLINE.at(id, ScriptTime.of(0)));
    }

    /** Calls every method that takes an id. */
    ScriptBuilder probe(ScriptId id) {
        return deadline(id).reschedule(id, ScriptTime.of(0)).cancel(id);
    }

    ScriptBuilder poll(long now) {
        return poll(ScriptTime.of(now));
    }

    ScriptBuilder poll(ScriptTime now) {
        return add(Action.POLL.at(ScriptId.NONE, now));
    }

    ScriptBuilder expire(long now) {
        return expire(ScriptTime.of(now));
    }

    ScriptBuilder expire(ScriptTime now) {
        return add(Step.expire(now, Step.NO_LIMIT, 0, List.of()));
    }

    ScriptBuilder expire(long now, int limit, int callbackNumber, Consumer<ScriptBuilder> callback) {
        return add(Step.expire(ScriptTime.of(now), limit, callbackNumber, of(callback)));
    }

    ScriptBuilder repeat(int rounds, Consumer<ScriptBuilder> body) {
        return add(Action.REPEAT.step().withCount(rounds).withBody(of(body)));
    }

    ScriptBuilder leakLoop(Consumer<ScriptBuilder> body) {
        return add(Action.LEAK_LOOP.step().withCount(LeakDetector.ROUNDS).withBody(of(body)));
    }

    ScriptBuilder inspect() {
        return add(Action.SIZE, Action.NEXT_POLL_TIME, Action.FOR_EACH);
    }

    /** Fires every timer, which reveals any that were lost or left behind. */
    ScriptBuilder drain() {
        return inspect().expire(Long.MAX_VALUE).inspect();
    }
}
