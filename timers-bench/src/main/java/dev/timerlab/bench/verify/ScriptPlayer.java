package dev.timerlab.bench.verify;

import dev.timerlab.TimerQueue;
import dev.timerlab.bench.verify.Failure.Location;
import dev.timerlab.bench.verify.Step.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plays one script on a new queue and tells the model each answer. {@link ScriptPrinter} prints the same calls. */
final class ScriptPlayer {
    /** A queue may refuse more live timers than this. */
    private static final int LEAST_CAPACITY = 65_000;

    /**
     * A script that runs out of time after this many steps is only cut short, since a simple structure may be slow. One
     * that does so sooner fails.
     */
    private static final int LEAST_STEPS = 250;

    /** What a callback throws on purpose. */
    @SuppressWarnings("serial")
    private static final class PlannedException extends IllegalStateException {}

    @SuppressWarnings("serial")
    private static final class CutShort extends Error {}

    private final Supplier<TimerQueue<Object>> factory;
    private final TimerQueue<Object> queue;
    private final ScriptPosition position;
    private final ContractModel model;
    private final IssuedIds ids = new IssuedIds();
    private final LeakDetector leaks = new LeakDetector();
    private boolean tracksPayloads;
    private int rounds;
    private long resolution = 1;
    private boolean ordersTies = true;

    /** The first error thrown inside a callback, kept in case the queue swallows it. */
    private @Nullable Throwable escaped;

    private Location escapedAt = Location.NOWHERE;

    ScriptPlayer(Supplier<TimerQueue<Object>> factory, ScriptPosition position) {
        this.factory = factory;
        this.position = position;
        this.queue = factory.get();
        this.model = new ContractModel(() -> Math.max(1, queue.resolution()), queue::ordersTies);
    }

    /** Plays the script up to its end or its first failure. */
    ScriptResult play(List<Step> script, FailureDescriber describer) {
        tracksPayloads = Step.uses(script, Action.COLLECT);
        Failure failure = null;
        boolean cutShort = false;
        try {
            play(script, 0);
        } catch (Throwable thrown) {
            Throwable first = escaped == null ? thrown : escaped;
            cutShort = first instanceof CutShort;
            failure = cutShort ? null : describer.of(first, escaped == null ? position.location() : escapedAt);
        }
        return new ScriptResult(failure, resolution, ordersTies, position.progress(), cutShort, 0);
    }

    private void play(List<Step> steps, int level) {
        for (int index = 0; index < steps.size(); index++) {
            position.enter(level, index);
            perform(steps.get(index));
            if (position.overdue) {
                throw position.progress() >= LEAST_STEPS
                        ? new CutShort()
                        : new ContractViolation(
                                FailureKind.SLOW, "these few calls take seconds", ScriptPrinter.TOO_LONG);
            }
        }
        position.depth = level;
    }

    private void perform(Step step) {
        long time = step.time().at(position.round);
        long id = step.schedules() ? 0 : ids.valueOf(step.id(), position.round);
        switch (step.action()) {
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
            case EXPIRE -> new ExpireCall(step, time).run();
            case THROW -> throw new PlannedException();
            case COLLECT -> leaks.checkReleased(model);
            case SCHEDULE_ON_OTHER_QUEUE -> factory.get().schedule(time, "other");
            case REPEAT, LEAK_LOOP -> loop(step);
            case CLEAR -> {
                queue.clear();
                model.cleared();
            }
            case RESOLUTION -> {
                resolution = queue.resolution();
                ordersTies = queue.ordersTies();
                if (resolution < 1) {
                    throw new ContractViolation(FailureKind.ANSWER, "resolution() is below 1", "result < 1");
                }
            }
        }
    }

    private void schedule(Step step, long deadline) {
        String name = step.id().name() + (rounds > 0 ? "[" + position.round + "]" : position.depth > 1 ? "[0]" : "");
        String payload = step.action() == Action.SCHEDULE_SHARED ? Step.SHARED_PAYLOAD : name;
        long id;
        try {
            id = queue.schedule(deadline, tracksPayloads ? leaks.watched(payload) : payload);
        } catch (IllegalStateException full) {
            if (model.size() >= LEAST_CAPACITY) {
                throw new CutShort();
            }
            throw full;
        }
        ids.issued(id, step.id().timer(), position.round, Math.max(1, rounds), name);
        model.scheduled(id, payload, deadline);
        position.peakLive = Math.max(position.peakLive, model.size());
    }

    @SuppressWarnings("NullAway") // Passing null is the point of this step.
    private void scheduleNull(long deadline) {
        try {
            queue.schedule(deadline, null);
        } catch (RuntimeException refused) {
            return;
        }
        throw new ContractViolation(FailureKind.MEMORY, "schedule accepted a null payload", "true");
    }

    private void poll(long now, boolean atNextPollTime) {
        Object payload = queue.poll(now);
        if (payload == null) {
            model.idle(
                    now,
                    atNextPollTime,
                    atNextPollTime ? "result == null && now >= " + JavaLiterals.literal(now) : "result == null");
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
        boolean checksForLeak = loop.action() == Action.LEAK_LOOP;
        if (checksForLeak) {
            ids.stopRemembering();
        }
        rounds = loop.count();
        for (int round = 0; round < rounds; round++) {
            position.round = round;
            play(loop.body(), 1);
            if (checksForLeak && leaks.checkLevelledOff(round + 1)) {
                break;
            }
        }
        rounds = 0;
        position.round = 0;
    }

    /** One call of {@code expire}, and its callback. */
    private final class ExpireCall implements Consumer<Object> {
        private final Step step;
        private final long now;
        private final int limit;
        private final int level = position.depth;
        private int calls;
        private boolean threw;

        ExpireCall(Step step, long now) {
            this.step = step;
            this.now = now;
            this.limit = step.count() == Step.NO_LIMIT ? Integer.MAX_VALUE : step.count();
        }

        void run() {
            int result;
            try {
                result = step.count() == Step.NO_LIMIT ? queue.expire(now, this) : queue.expire(now, limit, this);
            } catch (RuntimeException thrown) {
                if (escaped == null
                        && (thrown instanceof PlannedException || thrown.getCause() instanceof PlannedException)) {
                    return;
                }
                throw thrown;
            }
            if (escaped != null) {
                throw new IllegalStateException(escaped);
            }
            if (threw) {
                throw new ContractViolation(
                        FailureKind.CALLBACKS,
                        "expire swallowed its callback's exception",
                        "calls[0] >= " + step.callbackNumber());
            }
            if (result != calls) {
                String message = "expire returned " + result + " after firing " + calls;
                throw new ContractViolation(FailureKind.ANSWER, message, "result != calls[0]");
            }
            if (calls < limit) {
                model.idle(now, false, "result <= " + calls);
            }
        }

        @Override
        public void accept(Object payload) {
            try {
                position.callback = ++calls;
                position.advance();
                if (calls > limit) {
                    throw new ContractViolation(
                            FailureKind.ANSWER, "expire fired more than its limit of " + limit, "true");
                }
                model.fired(payload, now);
                position.callback = 0;
                if (calls == step.callbackNumber()) {
                    play(step.body(), level);
                }
                if (position.overdue && position.progress() >= LEAST_STEPS) {
                    throw new CutShort();
                }
            } catch (PlannedException planned) {
                threw = true;
                position.depth = level;
                throw planned;
            } catch (RuntimeException | Error thrown) {
                if (escaped == null) {
                    escaped = thrown;
                    escapedAt = position.location();
                }
                throw thrown;
            }
        }
    }
}
