package dev.timerlab.bench.trace;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers rows into a {@link Trace}, playing them as it goes to learn when each timer's number is free again. */
final class TraceBuilder {
    private static final int INITIAL_ROWS = 1024;

    /** A timer number, and the id under which it is reserved. */
    private static final class Slot extends TracePlayer.Timer {
        final int number;
        long reservedId;

        Slot(int number) {
            this.number = number;
        }
    }

    private final TimerNumbers timerNumbers = new TimerNumbers();
    private final List<Slot> slots = new ArrayList<>();
    private final TracePlayer<Slot> player = new TracePlayer<>(slot -> {});
    /** Keeps each number in use until even the coarsest queue must have fired its timer. */
    private final TimerQueue<Slot> reserved = TimerQueues.create();

    private long[] times = new long[0];
    private byte[] ops = new byte[0];
    private int[] numbers = new int[0];
    private long[] deadlines = new long[0];
    private int size;
    private int peakLive;

    private TraceBuilder() {}

    static Trace build(String name, Rows rows, LoadLimit limit) {
        TraceBuilder all = new TraceBuilder();
        for (Row row = rows.next(); row != null; row = rows.next()) {
            if (all.size == limit.rows()) {
                throw limit.exceededBy(name);
            }
            if (all.size == all.times.length) {
                all.resize(Math.min(limit.rows(), Math.max(INITIAL_ROWS, 2 * all.size)));
            }
            all.add(row);
        }
        all.resize(all.size);
        return new Trace(all.times, all.ops, all.numbers, all.deadlines, all.slots.size(), all.peakLive);
    }

    @SuppressWarnings("EnumOrdinal") // The ordinals never leave this process.
    private void add(Row row) {
        player.advanceTo(row.time());
        reserved.expire(row.time(), slot -> timerNumbers.release(slot.number));
        times[size] = row.time();
        ops[size] = (byte) row.op().ordinal();
        numbers[size] = row.op() == Op.POLL ? 0 : play(row);
        deadlines[size] = row.deadline();
        size++;
        peakLive = Math.max(peakLive, player.pending());
    }

    /** Applies a row that names a timer, and returns the timer's number. */
    private int play(Row row) {
        int number = timerNumbers.numberOf(row.timer());
        if (number == slots.size()) {
            slots.add(new Slot(number));
        }
        Slot slot = slots.get(number);
        player.apply(row.op(), slot, row.deadline());
        reserved.cancel(slot.reservedId);
        if (row.op() == Op.CANCEL) {
            timerNumbers.release(number);
        } else {
            long due = Math.min(Math.max(row.time(), row.deadline()), Long.MAX_VALUE - Trace.COARSEST_RESOLUTION);
            slot.reservedId = reserved.schedule(due + Trace.COARSEST_RESOLUTION, slot);
        }
        return number;
    }

    private void resize(int capacity) {
        times = Arrays.copyOf(times, capacity);
        ops = Arrays.copyOf(ops, capacity);
        numbers = Arrays.copyOf(numbers, capacity);
        deadlines = Arrays.copyOf(deadlines, capacity);
    }
}
