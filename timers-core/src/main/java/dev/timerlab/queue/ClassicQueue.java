package dev.timerlab.queue;

import static dev.timerlab.queue.TimerTable.NONE;

import org.jspecify.annotations.Nullable;

/** A queue whose structure is told of every change, as the textbook ones are. */
abstract class ClassicQueue<T> extends TableQueue<T> {
    ClassicQueue(int initialCapacity) {
        super(new TimerTable<>(initialCapacity));
    }

    /**
     * Takes in a timer. Its record has this deadline, and a sequence number above every other. A structure that must
     * grow does so before it changes anything, so that it is intact if the allocation fails.
     */
    abstract void insert(int index, long deadline);

    abstract void remove(int index);

    /** Removes a due timer and returns its index, or {@link TimerTable#NONE}. */
    abstract int removeDue(long now);

    /** Follows a change of deadline. The record is already as {@link #insert} expects it. */
    void move(int index, long from, long to) {
        remove(index);
        insert(index, to);
    }

    @Override
    public long schedule(long deadline, T payload) {
        int index = table.claim(payload);
        table.stamp(index, deadline);
        try {
            insert(index, deadline);
        } catch (OutOfMemoryError noRoom) {
            table.release(index);
            throw noRoom;
        }
        return table.start(index, payload);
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
}
