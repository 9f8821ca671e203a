package dev.timerlab.queue;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.timerlab.TimerQueue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;

/** Does each operation on a queue and on a sorted set, and fails as soon as the queue breaks a rule of the contract. */
final class ContractOracle {
    /** A timer's payload is its number: how many were scheduled before it. */
    private record Timer(int number, long deadline, long sequence) {}

    final TimerQueue<Integer> queue;

    private final NavigableSet<Timer> order =
            new TreeSet<>(Comparator.comparingLong(Timer::deadline).thenComparingLong(Timer::sequence));
    private final Map<Integer, Timer> pending = new HashMap<>();
    private final List<Long> ids = new ArrayList<>();
    private final Set<Long> issued = new HashSet<>();
    private long sequence;

    ContractOracle(TimerQueue<Integer> queue) {
        this.queue = queue;
    }

    /** The number of timers ever scheduled. */
    int scheduled() {
        return ids.size();
    }

    boolean isPending(int number) {
        return pending.containsKey(number);
    }

    /** Schedules a timer and returns its number. */
    int schedule(long deadline) {
        int number = ids.size();
        long id = queue.schedule(deadline, number);
        assertNotEquals(0, id);
        assertTrue(issued.add(id), "an id is issued once");
        ids.add(id);
        start(number, deadline);
        check(number);
        return number;
    }

    void reschedule(int number, long deadline) {
        boolean wasPending = end(number);
        assertEquals(wasPending, queue.reschedule(ids.get(number), deadline), "result of reschedule");
        if (wasPending) {
            start(number, deadline);
        }
        check(number);
    }

    void cancel(int number) {
        assertEquals(end(number), queue.cancel(ids.get(number)), "result of cancel");
        check(number);
    }

    void poll(long now) {
        Integer number = queue.poll(now);
        if (number == null) {
            checkNothingDue(now);
        } else {
            fired(number, now);
        }
    }

    /** Expires with a callback that may use this model, or throw. */
    void expire(long now, int limit, Runnable callback) {
        int[] calls = {0};
        int count = queue.expire(now, limit, number -> {
            calls[0]++;
            fired(number, now);
            callback.run();
        });
        assertEquals(calls[0], count, "result of expire");
        assertTrue(count <= limit, "expire keeps to its limit");
        if (count < limit) {
            checkNothingDue(now);
        }
    }

    void expire(long now) {
        expire(now, Integer.MAX_VALUE, () -> {});
    }

    void clear() {
        queue.clear();
        order.clear();
        pending.clear();
        checkSummary();
    }

    void checkContents() {
        List<Integer> seen = new ArrayList<>();
        queue.forEach(seen::add);
        assertEquals(pending.size(), seen.size(), "payloads visited");
        assertEquals(pending.keySet(), new HashSet<>(seen));
        seen.forEach(this::check);
    }

    private void fired(int number, long now) {
        Timer timer = pending.get(number);
        assertNotNull(timer, "only a pending timer fires");
        assertTrue(timer.deadline() <= now, () -> timer + " fired early, at " + now);
        if (queue.resolution() == 1) {
            assertEquals(order.first(), timer, "firing order");
        }
        end(number);
        check(number);
    }

    private void checkNothingDue(long now) {
        assertTrue(order.isEmpty() || firstDemand() > now, () -> order.first() + " is late at " + now);
        long next = queue.nextPollTime();
        assertTrue(next > now || next == Long.MAX_VALUE, () -> "asks for " + next + " after a null poll at " + now);
        checkSummary();
    }

    private void check(int number) {
        Timer timer = pending.get(number);
        assertEquals(
                timer == null ? OptionalLong.empty() : OptionalLong.of(timer.deadline()),
                queue.deadline(ids.get(number)));
        checkSummary();
    }

    private void checkSummary() {
        assertEquals(pending.size(), queue.size(), "size");
        long next = queue.nextPollTime();
        if (order.isEmpty()) {
            assertEquals(Long.MAX_VALUE, next, "next poll time when empty");
        } else {
            assertTrue(next <= firstDemand(), () -> "a poll at " + next + " is too late for " + order.first());
        }
    }

    private long firstDemand() {
        return Polling.demanded(queue, order.first().deadline());
    }

    private void start(int number, long deadline) {
        Timer timer = new Timer(number, deadline, sequence++);
        pending.put(number, timer);
        order.add(timer);
    }

    private boolean end(int number) {
        Timer timer = pending.remove(number);
        return timer != null && order.remove(timer);
    }
}
