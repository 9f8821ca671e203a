package dev.timerlab.bench.trace;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows that arrive nearly in order, through a window of bounded size. Rows of equal time keep their order. A
 * row that is older than one that has already left is given that row's time, so time never goes back.
 */
final class ReorderBuffer {
    private record Arrival(Row row, long order) {}

    private final int window;
    private final Queue<Arrival> waiting = new PriorityQueue<>(
            Comparator.comparingLong((Arrival arrival) -> arrival.row().time()).thenComparingLong(Arrival::order));

    private long arrivals;
    private long moved;
    private long now = Long.MIN_VALUE;

    ReorderBuffer(int window) {
        this.window = window;
    }

    void add(Row row) {
        Row placed = row;
        if (row.time() < now) {
            placed = new Row(now, row.op(), row.timer(), row.deadline());
            moved += row.op() == Op.POLL ? 0 : 1;
        }
        waiting.add(new Arrival(placed, arrivals++));
    }

    /** The number of timer events that arrived too late to keep their own time. */
    long moved() {
        return moved;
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
