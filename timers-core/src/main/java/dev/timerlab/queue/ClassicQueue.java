package dev.timerlab.queue;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The base of a queue whose structure is told of every change, as the textbook ones are. It supplies the ids, the payloads
 * and the contract of {@link dev.timerlab.TimerQueue}, so that a subclass writes only the ordering.
 *
 * <p>A subclass knows each timer by its <i>index</i>, a small integer that suits arrays. The index is the timer's from
 * {@link #insert} until {@link #remove}, and may then go to another timer. After a peak, the remaining timers are all
 * removed and inserted again under lower indices. Four methods make an exact queue:
 * {@link #resize}, {@link #insert}, {@link #remove} and {@link #first}. Ordering by {@link #precedes} breaks ties as the
 * contract asks, and so does putting each new timer after those with the same deadline.
 *
 * <p>The queue stays intact on a full heap as long as only {@code resize} allocates. A coarse queue also overrides
 * {@link #resolution} and {@link #nextPollTime}.
 *
 * @param <T> the payload's type
 */
public abstract class ClassicQueue<T> extends TableQueue<T> {
    /** The index of no timer. */
    protected static final int NONE = TimerTable.NONE;

    /** A queue is rebuilt at a smaller size once it has this many records for each timer. */
    private static final int OVERSIZED = 64;

    @SuppressWarnings("UnnecessaryLambda") // It is linked in advance, since that could fail on a full heap.
    private static final IntConsumer IGNORE = index -> {};

    /** The structure has room for the indices below this. */
    private int room;

    /** Creates an empty queue. It calls none of the subclass's methods. */
    protected ClassicQueue() {
        this(0);
    }

    /** The subclass's constructor ends by calling {@link #reserve}. */
    ClassicQueue(int initialCapacity) {
        super(new TimerTable<>(initialCapacity));
    }

    /**
     * Makes room for the indices below a bound, and keeps the timers, whose indices are all below it. It is called before
     * the first {@link #insert}, and whenever the queue grows or shrinks. It should allocate all of its arrays before it
     * replaces any, so that a failed allocation changes nothing.
     *
     * @param capacity the bound
     */
    protected abstract void resize(int capacity);

    /**
     * Takes in a timer, which fires after all those in the structure that have the same deadline.
     *
     * @param index the timer's index
     * @param deadline its deadline, which may be any {@code long}, however late the last poll was
     */
    protected abstract void insert(int index, long deadline);

    /**
     * Takes out a timer that is in the structure. {@link #deadlineAt} and {@link #precedes} still apply to it.
     *
     * @param index the timer's index
     */
    protected abstract void remove(int index);

    /**
     * Finds the timer that fires next, and leaves it in the structure. The caller checks whether it is due.
     *
     * @param now the time, which a structure may ignore
     * @return the timer's index, or {@link #NONE} if there is none; that will also do if no timer has to fire by now
     */
    protected abstract int first(long now);

    /**
     * Gives a timer a new deadline, by removing it and inserting it again. A structure that has a faster way overrides
     * this, and calls {@link #setDeadline} once.
     *
     * @param index the timer's index
     * @param deadline its new deadline
     */
    protected void move(int index, long deadline) {
        remove(index);
        setDeadline(index, deadline);
        insert(index, deadline);
    }

    /** Takes out every timer, one by one. A structure that has a faster way overrides this. */
    protected void removeAll() {
        for (int index = 0; index < table.capacity(); index++) {
            if (table.isPending(index)) {
                remove(index);
            }
        }
    }

    /**
     * Looks up a timer's deadline.
     *
     * @param index the timer's index
     * @return its deadline
     */
    protected final long deadlineAt(int index) {
        return table.deadline(index);
    }

    /**
     * Compares two timers by deadline, and then by the order in which they got their deadlines.
     *
     * @param index one timer's index
     * @param other another's
     * @return whether the first fires before the second
     */
    protected final boolean precedes(int index, int other) {
        return Keys.precedes(table.deadline(index), table.tag(index), table.deadline(other), table.tag(other));
    }

    /**
     * Records a timer's new deadline, and puts it after all others with that deadline. It is only for {@link #move}.
     *
     * @param index the timer's index
     * @param deadline its new deadline
     */
    protected final void setDeadline(int index, long deadline) {
        table.set(index, deadline, false);
    }

    @Override
    public final long schedule(long deadline, T payload) {
        renumberIfNeeded();
        int index = table.claim(payload);
        setDeadline(index, deadline);
        if (index >= room) {
            growFor(index);
        }
        insert(index, deadline);
        table.storePayload(index, payload);
        return table.id(index);
    }

    @Override
    public final boolean reschedule(long id, long deadline) {
        int index = table.find(id);
        if (index != NONE) {
            renumberIfNeeded();
            move(index, deadline);
        }
        return index != NONE;
    }

    @Override
    public final boolean cancel(long id) {
        int index = table.find(id);
        if (index != NONE) {
            end(index);
        }
        return index != NONE;
    }

    @Override
    public final @Nullable T poll(long now) {
        int index = first(now);
        if (index == NONE || deadlineAt(index) > now) {
            return null;
        }
        T payload = table.payload(index);
        end(index);
        return payload;
    }

    /** Returns the deadline of the {@link #first} timer, or {@link Long#MAX_VALUE} if the queue is empty. */
    @Override
    public long nextPollTime() {
        return table.size() == 0 ? Long.MAX_VALUE : deadlineAt(first(Long.MAX_VALUE));
    }

    @Override
    public final void clear() {
        removeAll();
        table.clear();
        shrinkStructure();
    }

    /** Gives the structure room for the table's capacity. */
    final void reserve() {
        resizeTo(table.capacity());
    }

    /** Renumbering keeps the timers' order, so the structure stays valid. */
    private void renumberIfNeeded() {
        if (table.needsRenumbering()) {
            table.renumber();
        }
    }

    private void growFor(int claimed) {
        try {
            resizeTo(Math.max(table.capacity(), room + room / 4));
        } catch (OutOfMemoryError noRoom) {
            table.release(claimed, false);
            throw noRoom;
        }
    }

    private void end(int index) {
        remove(index);
        if (table.release(index, false) && table.isOversized(OVERSIZED)) {
            compact();
        }
    }

    /** Shrinks the table, which gives some timers new indices, and builds the structure again in the order of their ties. */
    private void compact() {
        long[] ids;
        try {
            ids = table.sortedTags();
        } catch (OutOfMemoryError noRoom) {
            table.postponeShrinking();
            return;
        }
        for (int i = 0; i < ids.length; i++) {
            ids[i] = table.id(Keys.index(ids[i]));
        }
        removeAll();
        while (table.isOversized(2)) {
            table.shrink(IGNORE);
        }
        shrinkStructure();
        for (long id : ids) {
            int index = table.find(id);
            insert(index, deadlineAt(index));
        }
    }

    private void shrinkStructure() {
        if (table.capacity() < room / 2) {
            try {
                reserve();
            } catch (OutOfMemoryError noRoom) {
                // The larger arrays still serve.
            }
        }
    }

    private void resizeTo(int capacity) {
        resize(capacity);
        room = capacity;
    }
}
