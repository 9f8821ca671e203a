package dev.timerlab.bench.verify;

import dev.timerlab.TimerQueue;
import dev.timerlab.bench.verify.Failure.Place;
import dev.timerlab.bench.verify.Step.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plays one script on a new queue and tells the model each answer. {@link Listing} prints the same calls. */
final class Player {
    /** A queue may refuse more live timers than this. */
    private static final int LEAST_CAPACITY = 65_000;

    /** A script that has had its time before this many steps is not merely on a slow structure. */
    private static final int LEAST_STEPS = 250;

    /** What a callback throws on purpose. */
    @SuppressWarnings("serial")
    private static final class Planned extends IllegalStateException {}

    @SuppressWarnings("serial")
    private static final class CutShort extends Error {}

    private final Supplier<TimerQueue<Object>> factory;
    private final TimerQueue<Object> queue;
    private final Cursor cursor;
    private final Model model;
    private final Ids ids = new Ids();
    private final Heap heap = new Heap();
    private boolean watching;
    private int rounds;
    private long resolution = 1;

    /** The first thing to go wrong in a callback, kept in case the queue swallows it. */
    private @Nullable Throwable escaped;

    private Place escapedAt = Place.NOWHERE;

    Player(Supplier<TimerQueue<Object>> factory, Cursor cursor) {
        this.factory = factory;
        this.cursor = cursor;
        this.queue = factory.get();
        this.model = new Model(() -> Math.max(1, queue.resolution()));
    }

    /** Whatever goes wrong is worded by {@code blame}. */
    Outcome play(List<Step> script, Blame blame) {
        watching = Step.uses(script, Op.COLLECT);
        Failure failure = null;
        boolean cutShort = false;
        try {
            play(script, 0);
        } catch (Throwable thrown) {
            Throwable first = escaped == null ? thrown : escaped;
            cutShort = first instanceof CutShort;
            failure = cutShort ? null : blame.of(first, escaped == null ? cursor.place() : escapedAt);
        }
        return new Outcome(failure, resolution, cursor.progress(), cutShort, 0);
    }

    private void play(List<Step> steps, int level) {
        for (int index = 0; index < steps.size(); index++) {
            cursor.enter(level, index);
            take(steps.get(index));
            if (cursor.overdue) {
                throw cursor.progress() >= LEAST_STEPS
                        ? new CutShort()
                        : new Breach(Rule.SLOW, "these few calls take seconds", Listing.TOO_LONG);
            }
        }
        cursor.depth = level;
    }

    private void take(Step step) {
        long time = step.time().at(cursor.round);
        long id = step.schedules() ? 0 : ids.valueOf(step.id(), cursor.round);
        switch (step.op()) {
            case SCHEDULE, SCHEDULE_SHARED -> schedule(step, time);
            case SCHEDULE_NULL -> scheduleNull(time);
            case RESCHEDULE -> model.rescheduled(id, time, queue.reschedule(id, time));
            case CANCEL -> model.cancelled(id, queue.cancel(id));
            case DEADLINE -> model.checkDeadline(id, queue.deadline(id));
            case POLL -> poll(time, false);
            case POLL_NEXT -> poll(queue.nextPollTime(), true);
            case NEXT_POLL_TIME -> model.checkNextPollTime(queue.nextPollTime());
            case SIZE -> model.checkSize(queue.size());
            case FOR_EACH -> visit();
            case EXPIRE -> new Expiry(step, time).run();
            case THROW -> throw new Planned();
            case COLLECT -> heap.checkReleased(model);
            case NEIGHBOUR -> factory.get().schedule(time, "other");
            case REPEAT, WEIGH -> loop(step);
            case CLEAR -> {
                queue.clear();
                model.cleared();
            }
            case RESOLUTION -> {
                resolution = queue.resolution();
                if (resolution < 1) {
                    throw new Breach(Rule.ANSWER, "resolution() is below 1", "result < 1");
                }
            }
        }
    }

    private void schedule(Step step, long deadline) {
        String name = step.id().name() + (rounds > 0 ? "[" + cursor.round + "]" : cursor.depth > 1 ? "[0]" : "");
        String payload = step.op() == Op.SCHEDULE_SHARED ? Step.SHARED_PAYLOAD : name;
        long id;
        try {
            id = queue.schedule(deadline, watching ? heap.watched(payload) : payload);
        } catch (IllegalStateException full) {
            if (model.size() >= LEAST_CAPACITY) {
                throw new CutShort();
            }
            throw full;
        }
        ids.issued(id, step.id().timer(), cursor.round, Math.max(1, rounds), name);
        model.scheduled(id, payload, deadline);
        cursor.peakLive = Math.max(cursor.peakLive, model.size());
    }

    @SuppressWarnings("NullAway") // That is the check.
    private void scheduleNull(long deadline) {
        try {
            queue.schedule(deadline, null);
        } catch (RuntimeException refused) {
            return;
        }
        throw new Breach(Rule.MEMORY, "schedule accepted a null payload", "true");
    }

    private void poll(long now, boolean asked) {
        Object payload = queue.poll(now);
        if (payload == null) {
            model.idle(now, asked, asked ? "result == null && now >= " + Literals.literal(now) : "result == null");
        } else {
            model.fired(payload, now);
        }
    }

    private void visit() {
        List<Object> visited = new ArrayList<>();
        queue.forEach(payload -> {
            visited.add(payload);
            if (visited.size() > model.size()) {
                model.checkVisited(visited);
            }
        });
        model.checkVisited(visited);
    }

    private void loop(Step loop) {
        boolean weighed = loop.op() == Op.WEIGH;
        if (weighed) {
            ids.stopRemembering();
        }
        rounds = loop.count();
        for (int round = 0; round < rounds; round++) {
            cursor.round = round;
            play(loop.body(), 1);
            if (weighed && heap.checkLevelledOff(round + 1)) {
                break;
            }
        }
        rounds = 0;
        cursor.round = 0;
    }

    /** One call of {@code expire}, and its callback. */
    private final class Expiry implements Consumer<Object> {
        private final Step step;
        private final long now;
        private final int limit;
        private final int level = cursor.depth;
        private int calls;
        private boolean threw;

        Expiry(Step step, long now) {
            this.step = step;
            this.now = now;
            this.limit = step.count() == Step.NO_LIMIT ? Integer.MAX_VALUE : step.count();
        }

        void run() {
            int result;
            try {
                result = step.count() == Step.NO_LIMIT ? queue.expire(now, this) : queue.expire(now, limit, this);
            } catch (RuntimeException thrown) {
                if (escaped == null && (thrown instanceof Planned || thrown.getCause() instanceof Planned)) {
                    return;
                }
                throw thrown;
            }
            if (escaped != null) {
                throw new IllegalStateException(escaped);
            }
            if (threw) {
                throw new Breach(
                        Rule.CALLBACKS, "expire swallowed its callback's exception", "calls[0] >= " + step.turn());
            }
            if (result != calls) {
                String message = "expire returned " + result + " after firing " + calls;
                throw new Breach(Rule.ANSWER, message, "result != calls[0]");
            }
            if (calls < limit) {
                model.idle(now, false, "result <= " + calls);
            }
        }

        @Override
        public void accept(Object payload) {
            try {
                cursor.callback = ++calls;
                cursor.advance();
                if (calls > limit) {
                    throw new Breach(Rule.ANSWER, "expire fired more than its limit of " + limit, "true");
                }
                model.fired(payload, now);
                cursor.callback = 0;
                if (calls == step.turn()) {
                    play(step.body(), level);
                }
                if (cursor.overdue && cursor.progress() >= LEAST_STEPS) {
                    throw new CutShort();
                }
            } catch (Planned planned) {
                threw = true;
                cursor.depth = level;
                throw planned;
            } catch (RuntimeException | Error thrown) {
                if (escaped == null) {
                    escaped = thrown;
                    escapedAt = cursor.place();
                }
                throw thrown;
            }
        }
    }
}
