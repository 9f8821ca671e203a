package dev.timerlab.queue;

import static dev.timerlab.queue.TimerTable.NONE;

import dev.timerlab.TimerQueue;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the classic queues share: a {@link TimerTable} keeps the timers, and a subclass only orders their indices. */
abstract class TableQueue<T> implements TimerQueue<T> {
    final TimerTable<T> table;

    TableQueue(int initialCapacity) {
        table = new TimerTable<>(initialCapacity);
    }

    /** Takes in a timer. Its record has this deadline, and a sequence number above every other. */
    abstract void insert(int index, long deadline);

    abstract void remove(int index);

    /** Removes a due timer and returns its index, or {@link TimerTable#NONE}. */
    abstract int removeDue(long now);

    abstract void removeAll();

    /** Follows a change of deadline. The record is already as {@link #insert} expects it. */
    void move(int index, long from, long to) {
        remove(index);
        insert(index, to);
    }

    @Override
    public long schedule(long deadline, T payload) {
        int index = table.add(payload);
        table.stamp(index, deadline);
        insert(index, deadline);
        return table.id(index);
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        int index = table.find(id);
        if (index != NONE) {
            long from = table.deadline(index);
            table.stamp(index, deadline);
            move(index, from, deadline);
        }
        return index != NONE;
    }

    @Override
    public boolean cancel(long id) {
        int index = table.find(id);
        if (index != NONE) {
            remove(index);
            table.release(index);
        }
        return index != NONE;
    }

    @Override
    public @Nullable T poll(long now) {
        int index = removeDue(now);
        return index == NONE ? null : table.take(index);
    }

    @Override
    public long resolution() {
        return 1;
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public OptionalLong deadline(long id) {
        return table.deadlineOf(id);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        table.forEach(action);
    }

    @Override
    public void clear() {
        table.clear();
        removeAll();
    }
}
