package dev.timerlab.bench.verify;

import dev.timerlab.bench.verify.Step.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Builds a script. A timer is known by the number that it is scheduled under. */
final class Steps {
    private final List<Step> steps = new ArrayList<>();

    static List<Step> of(Consumer<Steps> body) {
        Steps builder = new Steps();
        body.accept(builder);
        return List.copyOf(builder.steps);
    }

    static Script script(Consumer<Steps> body) {
        return new Script.Listed(of(body));
    }

    Steps add(Op... ops) {
        for (Op op : ops) {
            steps.add(op.step());
        }
        return this;
    }

    Steps add(Step step) {
        steps.add(step);
        return this;
    }

    Steps add(Op op, int timer, long time) {
        return add(op.at(Id.of(timer), Time.of(time)));
    }

    Steps schedule(int timer, long deadline) {
        return schedule(timer, Time.of(deadline));
    }

    Steps schedule(int timer, Time deadline) {
        return add(Op.SCHEDULE.at(Id.of(timer), deadline));
    }

    /** Under the numbers from 1. */
    Steps scheduleAll(long... deadlines) {
        for (int i = 0; i < deadlines.length; i++) {
            schedule(i + 1, deadlines[i]);
        }
        return this;
    }

    Steps reschedule(int timer, long deadline) {
        return reschedule(Id.of(timer), Time.of(deadline));
    }

    Steps reschedule(Id id, Time deadline) {
        return add(Op.RESCHEDULE.at(id, deadline));
    }

    Steps cancel(int timer) {
        return cancel(Id.of(timer));
    }

    Steps cancel(Id id) {
        return add(Op.CANCEL.at(id, Time.of(0)));
    }

    Steps deadline(Id id) {
        return add(Op.DEADLINE.at(id, Time.of(0)));
    }

    /** Every method that takes an id. */
    Steps probe(Id id) {
        return deadline(id).reschedule(id, Time.of(0)).cancel(id);
    }

    Steps poll(long now) {
        return poll(Time.of(now));
    }

    Steps poll(Time now) {
        return add(Op.POLL.at(Id.NONE, now));
    }

    Steps expire(long now) {
        return expire(Time.of(now));
    }

    Steps expire(Time now) {
        return add(Step.expire(now, Step.NO_LIMIT, 0, List.of()));
    }

    Steps expire(long now, int limit, int turn, Consumer<Steps> callback) {
        return add(Step.expire(Time.of(now), limit, turn, of(callback)));
    }

    Steps repeat(int rounds, Consumer<Steps> body) {
        return add(Op.REPEAT.step().withCount(rounds).withBody(of(body)));
    }

    Steps weigh(Consumer<Steps> body) {
        return add(Op.WEIGH.step().withCount(Heap.ROUNDS).withBody(of(body)));
    }

    Steps look() {
        return add(Op.SIZE, Op.NEXT_POLL_TIME, Op.FOR_EACH);
    }

    /** Shows whatever was lost or left behind. */
    Steps drain() {
        return look().expire(Long.MAX_VALUE).look();
    }
}
