package dev.timerlab.bench.verify;

import static dev.timerlab.bench.verify.JavaLiterals.literal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A model of the contract. It is told each of the queue's answers, and throws a {@link ContractViolation} at one that
 * no correct queue could give. Where the contract leaves a choice, the model follows the queue.
 */
final class ContractModel {
    static final int LONE_TIMER_POLLS = 16;

    private record Timer(long id, String payload, long deadline, long sequence) {
        @Override
        public String toString() {
            return payload + ", whose deadline is " + literal(deadline);
        }
    }

    private static final Comparator<Timer> FIRING_ORDER = (a, b) ->
            a.deadline != b.deadline ? Long.compare(a.deadline, b.deadline) : Long.compare(a.sequence, b.sequence);

    private final LongSupplier resolution;
    private final BooleanSupplier ordersTies;
    private final NavigableSet<Timer> order = new TreeSet<>(FIRING_ORDER);
    private final Map<Long, Timer> byId = new HashMap<>();
    private final Map<String, List<Timer>> byPayload = new HashMap<>();
    private long sequence;

    /** The time of the last poll, if that gave null and nothing has changed since. */
    private OptionalLong idleAt = OptionalLong.empty();

    private int emptyPolls;

    ContractModel(LongSupplier resolution, BooleanSupplier ordersTies) {
        this.ordersTies = ordersTies;
        this.resolution = resolution;
    }

    int size() {
        return byId.size();
    }

    boolean holds(String payload) {
        return byPayload.containsKey(payload);
    }

    void scheduled(long id, String payload, long deadline) {
        Timer timer = new Timer(id, payload, deadline, sequence++);
        order.add(timer);
        byId.put(id, timer);
        byPayload.computeIfAbsent(payload, key -> new ArrayList<>(1)).add(timer);
        changed();
    }

    void rescheduled(long id, long deadline, boolean result) {
        Timer timer = ended("reschedule", id, result);
        if (timer != null) {
            scheduled(id, timer.payload, deadline);
        }
    }

    void cancelled(long id, boolean result) {
        ended("cancel", id, result);
    }

    void cleared() {
        order.clear();
        byId.clear();
        byPayload.clear();
        changed();
    }

    void fired(@Nullable Object payload, long now) {
        if (!(payload instanceof String name)) {
            throw payload == null
                    ? new ContractViolation(FailureKind.ANSWER, "a callback was given null", "result == null")
                    : new ContractViolation(
                            FailureKind.ANSWER,
                            "the queue fired an object that was never scheduled",
                            "result != null && !(result instanceof String)");
        }
        List<Timer> holders = byPayload.get(name);
        if (holders == null) {
            throw wrongFiring(FailureKind.IDS, name, name + " fired, though it is not pending");
        }
        Timer timer = Collections.min(holders, FIRING_ORDER);
        if (timer.deadline > now) {
            throw wrongFiring(FailureKind.EARLY, name, timer + ", fired at " + literal(now));
        }
        Timer first = order.first();
        boolean tied = first.deadline == timer.deadline;
        if (first.id != timer.id && resolution.getAsLong() == 1 && (!tied || ordersTies.getAsBoolean())) {
            String why = tied ? " too and was set first" : "";
            throw wrongFiring(FailureKind.ORDER, name, timer + ", fired before " + first + why);
        }
        remove(timer);
    }

    /**
     * Checks a poll that found nothing due.
     *
     * @param atNextPollTime whether the poll was at the time that the queue asked for
     * @param condition the Java expression with which a printed test recognises this answer
     */
    void idle(long now, boolean atNextPollTime, String condition) {
        if (!order.isEmpty() && firstMustFireBy() <= now) {
            throw new ContractViolation(
                    FailureKind.LATE, order.first() + ", did not fire at " + literal(now), condition);
        }
        idleAt = OptionalLong.of(now);
        emptyPolls = atNextPollTime && size() == 1 ? emptyPolls + 1 : 0;
        if (emptyPolls == LONE_TIMER_POLLS) {
            String message = LONE_TIMER_POLLS + " polls at nextPollTime() did not reach the lone timer ";
            throw new ContractViolation(FailureKind.NEXT_POLL, message + order.first(), "queue.size() != 0");
        }
    }

    void checkNextPollTime(long result) {
        if (order.isEmpty() && result != Long.MAX_VALUE) {
            throw badPollTime(result, "the queue is empty", "result != Long.MAX_VALUE");
        }
        if (!order.isEmpty() && result > firstMustFireBy()) {
            throw badPollTime(
                    result, "that is too late for " + order.first(), "result > " + literal(firstMustFireBy()));
        }
        if (idleAt.isPresent() && result <= idleAt.getAsLong() && result != Long.MAX_VALUE) {
            String now = literal(idleAt.getAsLong());
            throw badPollTime(result, "nothing was due at " + now + ", so a loop would spin", "result <= " + now);
        }
    }

    void checkSize(int result) {
        if (result != size()) {
            throw new ContractViolation(
                    FailureKind.ANSWER, "size() is " + result + ", not " + size(), "result != " + size());
        }
    }

    void checkDeadline(long id, @Nullable OptionalLong result) {
        Timer timer = byId.get(id);
        if (timer == null && !OptionalLong.empty().equals(result)) {
            throw new ContractViolation(
                    FailureKind.IDS, "deadline gave " + result + " for an id that is not pending", "!result.isEmpty()");
        }
        if (timer != null && !OptionalLong.of(timer.deadline).equals(result)) {
            String condition = "result.isEmpty() || result.getAsLong() != " + literal(timer.deadline);
            throw new ContractViolation(FailureKind.ANSWER, "deadline gave " + result + " for " + timer, condition);
        }
    }

    void checkVisited(List<Object> result) {
        if (result.size() != size()) {
            String visited = result.size() > size() ? "more than" : result.size() + " of";
            throw new ContractViolation(
                    FailureKind.ANSWER,
                    "forEach visited " + visited + " the " + size() + " pending timers",
                    "result.size() != " + size());
        }
        Map<Object, Integer> visits = new HashMap<>();
        result.forEach(payload -> visits.merge(payload, 1, Integer::sum));
        for (Timer timer : order) {
            if (visits.merge(timer.payload, -1, Integer::sum) < 0) {
                throw new ContractViolation(
                        FailureKind.ANSWER,
                        "forEach missed " + timer.payload,
                        "!result.contains(" + literal(timer.payload) + ")");
            }
        }
    }

    private @Nullable Timer ended(String method, long id, boolean result) {
        Timer timer = byId.get(id);
        if (timer == null && result) {
            throw new ContractViolation(
                    FailureKind.IDS, method + " returned true for an id that is not pending", "result");
        }
        if (timer != null) {
            if (!result) {
                throw new ContractViolation(
                        FailureKind.IDS, method + " returned false for the pending timer " + timer, "!result");
            }
            remove(timer);
        }
        return timer;
    }

    private void remove(Timer timer) {
        order.remove(timer);
        byId.remove(timer.id);
        byPayload.computeIfPresent(timer.payload, (key, holders) -> {
            holders.remove(timer);
            return holders.isEmpty() ? null : holders;
        });
        changed();
    }

    private void changed() {
        idleAt = OptionalLong.empty();
        emptyPolls = 0;
    }

    private long firstMustFireBy() {
        return ScriptTime.latestFiring(order.first().deadline, resolution.getAsLong());
    }

    private static ContractViolation wrongFiring(FailureKind kind, String payload, String message) {
        return new ContractViolation(kind, message, literal(payload) + ".equals(result)");
    }

    private static ContractViolation badPollTime(long result, String but, String condition) {
        return new ContractViolation(
                FailureKind.NEXT_POLL, "nextPollTime() is " + literal(result) + ", but " + but, condition);
    }
}
