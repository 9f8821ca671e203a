package dev.timerlab.bench.trace;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows that arrive nearly in order, through a window of bounded size. Rows of equal time keep their order, and
 * one that arrives too late for its place takes the earliest time still open.
 */
final class Timeline {
    private record Arrival(Row row, long order) {}

    private final int window;
    private final Queue<Arrival> waiting = new PriorityQueue<>(
            Comparator.comparingLong((Arrival arrival) -> arrival.row().time()).thenComparingLong(Arrival::order));

    private long arrivals;
    private long now = Long.MIN_VALUE;

    Timeline(int window) {
        this.window = window;
    }

    void add(Row row) {
        Row placed = row.time() < now ? new Row(now, row.op(), row.timer(), row.deadline()) : row;
        waiting.add(new Arrival(placed, arrivals++));
    }

    boolean isFull() {
        return waiting.size() >= window;
    }

    /** Removes the earliest row; null if there is none. */
    @Nullable
    Row poll() {
        Arrival first = waiting.poll();
        if (first == null) {
            return null;
        }
        now = first.row().time();
        return first.row();
    }
}
