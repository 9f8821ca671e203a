package dev.timerlab.queue;

import static dev.timerlab.queue.TimerTable.NONE;

import org.jspecify.annotations.Nullable;

/** A queue whose structure is told of every change, as the textbook ones are. Its arrays follow the table's capacity. */
abstract class ClassicQueue<T> extends TableQueue<T> {
    /** The structure has room for the indices below this. A subclass starts with room for the table's capacity. */
    private int room;

    ClassicQueue(int initialCapacity) {
        super(new TimerTable<>(initialCapacity));
        room = table.capacity();
    }

    /** Takes in a timer. Its record has this deadline, and a sequence number above every other. */
    abstract void insert(int index, long deadline);

    abstract void remove(int index);

    /** Removes a due timer and returns its index, or {@link TimerTable#NONE}. */
    abstract int removeDue(long now);

    abstract void removeAll();

    /** Copies the structure to arrays with room for the indices below a bound. If that fails, it changes nothing. */
    abstract void resize(int indices);

    /** Follows a change of deadline. The record is already as {@link #insert} expects it. */
    void move(int index, long from, long to) {
        remove(index);
        insert(index, to);
    }

    @Override
    public long schedule(long deadline, T payload) {
        renumberIfNeeded();
        int index = table.claim(payload);
        table.set(index, deadline, false);
        if (index >= room) {
            growFor(index);
        }
        insert(index, deadline);
        table.storePayload(index, payload);
        return table.id(index);
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        int index = table.find(id);
        if (index != NONE) {
            renumberIfNeeded();
            long from = table.deadline(index);
            table.set(index, deadline, false);
            move(index, from, deadline);
        }
        return index != NONE;
    }

    @Override
    public boolean cancel(long id) {
        int index = table.find(id);
        if (index != NONE) {
            remove(index);
            table.release(index, false);
            shrinkIfOversized();
        }
        return index != NONE;
    }

    @Override
    public @Nullable T poll(long now) {
        int index = removeDue(now);
        return index == NONE ? null : table.take(index);
    }

    @Override
    public void clear() {
        removeAll();
        table.clear();
        shrinkIfOversized();
    }

    /** Renumbering keeps the timers' order, so the structure stays valid. */
    private void renumberIfNeeded() {
        if (table.needsRenumbering()) {
            table.renumber();
        }
    }

    private void growFor(int claimed) {
        int more = Math.max(table.capacity(), room + room / 4);
        try {
            resize(more);
            room = more;
        } catch (OutOfMemoryError noRoom) {
            table.release(claimed, false);
            throw noRoom;
        }
    }

    private void shrinkIfOversized() {
        if (table.capacity() < room / 4) {
            try {
                resize(table.capacity());
                room = table.capacity();
            } catch (OutOfMemoryError noRoom) {
                // The larger arrays still serve.
            }
        }
    }
}
