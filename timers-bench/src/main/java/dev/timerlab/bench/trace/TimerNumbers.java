package dev.timerlab.bench.trace;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives timers' names small numbers, counted from 0 and reused, so that memory follows the live timers. Only the caller
 * knows when a timer has ended, since that depends on the resolution of the queue that holds it.
 */
public final class TimerNumbers {
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private final Deque<Integer> free = new ArrayDeque<>();

    /** Returns the name's number. A name that has none gets a released one, or else the lowest never used. */
    public int numberOf(String name) {
        return numbers.computeIfAbsent(name, this::assign);
    }

    /** Takes back a number that is in use, and forgets its name. */
    public void release(int number) {
        numbers.remove(names.set(number, ""));
        free.push(number);
    }

    private int assign(String name) {
        if (free.isEmpty()) {
            names.add(name);
            return names.size() - 1;
        }
        int number = free.pop();
        names.set(number, name);
        return number;
    }
}
