package dev.timerlab.queue;

import static dev.timerlab.queue.TimerTable.NONE;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The default queue: exact like a heap, at the cost of a wheel, with nothing to tune. With a tick, it trades exact
 * order for more speed.
 *
 * <p>It descends from the hierarchical timing wheel (Varghese and Lauck, 1987) and the ladder queue (Tang, Goh and
 * Thng, 2005). Every operation takes amortized constant time, and a steady state allocates nothing. Growing, cascading
 * and sorting are done in small pieces, so that a call is long only if much has come due since the last. The next poll
 * time can be early. It holds up to 100 million timers, and belongs to one thread.
 *
 * @param <T> the payload's type
 */
public final class RadixWheel<T> extends TableQueue<T> {
    /*
     * An entry is a copy of a timer's key, so entries are moved and sorted without reading a record. Those before the
     * tree's start are in the front, sorted, and the rest are in the tree. When the front runs out, it is loaded with the
     * tree's first buckets. A small queue is only the front, until that spills into the tree. With a tick, an entry has
     * the last instant of its tick in place of the deadline.
     *
     * Nothing leads from a record to its entry. Postponing or cancelling a timer only marks its record, and the next
     * timer to get a cancelled record inherits the mark if it is not earlier. An entry that no longer matches its record
     * is outdated. When one comes up, it takes the mark off its record, and if the timer is pending it becomes that
     * timer's current entry. If there is no mark, it is dropped. Moving a timer earlier adds an entry and leaves the old
     * one, so outdated entries are also swept when there are too many.
     *
     * Invariants:
     *  1. A pending timer without a mark has exactly one current entry.
     *  2. A record with a mark has an outdated entry at or before its key.
     *  3. No entry is before notBefore.
     *
     * The records hold all that matters. If an allocation fails while entries move, or the timers are renumbered, every
     * entry is dropped, and the next poll files the pending timers again. Until then only the third invariant holds, of
     * the records.
     */

    /** With so few timers, the front alone is fastest, and a poll looks ahead until it finds one. */
    private static final int FEW = 64;

    /** The entries at which the intake is filed. */
    private static final int INTAKE = 128;

    /** The entries that one call sweeps, if it sweeps at all. */
    private static final int SWEEP_STEP = 64;

    /** The table shrinks while it has this many records for each timer. */
    private static final int OVERSIZED = 8;

    final Front front;
    final WheelTree tree;

    /** New entries for the tree wait here, so that one tight loop can file them. */
    final Batch intake = new Batch();

    boolean entriesDropped;

    private final Batch batch = new Batch();
    private final EntryFilter filter;
    private final Sweep sweep;
    private final IntConsumer fileMoved = this::fileMoved;
    private final Geometry geometry;
    private final long tickMask;

    private long notBefore = Long.MAX_VALUE;
    /** Whether a timer has moved earlier since the intake was last filed. */
    private boolean movedEarlier;

    /**
     * The sizes at which work is done. Tests shrink them to reach every path with a few timers.
     *
     * @param margin the entries by which the front may grow before it takes only those at its ends
     * @param batch the most entries that are sorted into the front at once
     * @param front the most entries in the front, the outdated ones that any tree may have, and the size of a small queue
     * @param crowded the entries at which a bucket is pushed down
     */
    record Geometry(int margin, int batch, int front, int crowded) {
        static final Geometry DEFAULT = new Geometry(64, 192, 2048, 8192);
    }

    /** Creates an empty queue. */
    public RadixWheel() {
        this(0);
    }

    /**
     * Creates an empty queue with records for a number of timers. Growing is cheap, so this is seldom needed.
     *
     * @param initialCapacity the number of timers to make room for
     */
    public RadixWheel(int initialCapacity) {
        this(initialCapacity, 1);
    }

    /**
     * Creates an empty queue with a tick. The timers of one tick fire together at its last instant, in any order, which
     * saves sorting them and lets them share a wake-up.
     *
     * @param initialCapacity the number of timers to make room for
     * @param tick the resolution, which is rounded down to a power of two; 1 gives an exact queue
     */
    public RadixWheel(int initialCapacity, long tick) {
        this(new TimerTable<>(initialCapacity), Geometry.DEFAULT, tick);
    }

    RadixWheel(TimerTable<T> table, Geometry geometry, long tick) {
        super(table);
        if (tick < 1) {
            throw new IllegalArgumentException("tick must be at least 1: " + tick);
        }
        tickMask = Long.highestOneBit(tick) - 1;
        this.geometry = geometry;
        front = new Front(geometry.margin(), geometry.front(), resolution());
        tree = new WheelTree(geometry.crowded(), resolution());
        filter = new EntryFilter(table, tree, tickMask);
        sweep = new Sweep(tree, filter::keepCurrent);
    }

    @Override
    public long schedule(long deadline, T payload) {
        renumberIfNeeded();
        int index = table.claim(payload);
        long id = table.id(index);
        if (!table.isMarked(index)) {
            enter(index, deadline);
        } else if (!postpone(index, deadline)) {
            moveEarlier(index, deadline);
        }
        // The store's write barrier is best left until last.
        table.setPayload(index, payload);
        return id;
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        int index = table.find(id);
        if (index == NONE) {
            return false;
        }
        renumberIfNeeded();
        if (!postpone(index, deadline)) {
            moveEarlier(index, deadline);
        }
        return true;
    }

    @Override
    public boolean cancel(long id) {
        int index = table.find(id);
        if (index == NONE) {
            return false;
        }
        giveBackMemoryIf(table.release(index, true));
        return true;
    }

    @Override
    public @Nullable T poll(long now) {
        int index = removeDue(now);
        if (index == NONE) {
            return null;
        }
        T payload = table.payload(index);
        giveBackMemoryIf(table.release(index, false));
        return payload;
    }

    /**
     * {@inheritDoc}
     *
     * <p>This is quicker than polling if the action sets a new timer for the payload that it was given.
     */
    @Override
    public int expire(long now, int limit, Consumer<? super T> action) {
        Objects.requireNonNull(action, "action");
        if (limit <= 0) {
            return super.expire(now, limit, action);
        }
        int fired = 0;
        for (int index; fired < limit && (index = removeDue(now)) != NONE; fired++) {
            // The payload keeps its place during the action, where a new timer can inherit it without a write barrier.
            T payload = table.payload(index);
            giveBackMemoryIf(table.releaseKeepingPayload(index, false));
            try {
                action.accept(payload);
            } finally {
                table.dropPayloadIfEnded(index);
            }
        }
        return fired;
    }

    @Override
    public long nextPollTime() {
        return table.size() == 0 ? Long.MAX_VALUE : notBefore;
    }

    @Override
    public long resolution() {
        return tickMask + 1;
    }

    @Override
    public void clear() {
        dropEntries();
        table.clear();
        entriesDropped = false;
        notBefore = Long.MAX_VALUE;
    }

    /** Returns the last instant of the tick that holds a record's deadline. */
    private long dueTime(int index) {
        return table.deadline(index) | tickMask;
    }

    /** Gives a record that has an entry a new key, unless that entry would be too late for it. */
    private boolean postpone(int index, long deadline) {
        if ((deadline | tickMask) < table.deadline(index)) {
            return false;
        }
        table.set(index, deadline, true);
        return true;
    }

    /** Gives a record a new key and a new entry. */
    private void enter(int index, long deadline) {
        long due = deadline | tickMask;
        if (due < notBefore) {
            notBefore = due;
        }
        fileOrDropAll(due, table.set(index, deadline, false));
    }

    /** Does the same for a record whose old entry stays behind. */
    private void moveEarlier(int index, long deadline) {
        movedEarlier = true;
        enter(index, deadline);
        sweepAbove(table.size() + table.size() / 3 + geometry.front());
    }

    private void fileOrDropAll(long deadline, long tag) {
        try {
            file(deadline, tag);
        } catch (OutOfMemoryError noRoom) {
            dropEntries();
        }
    }

    private void file(long deadline, long tag) {
        if (tree.covers(deadline, tag)) {
            intake.add(deadline, tag);
            if (intake.size() == INTAKE) {
                fileIntake();
            }
        } else if (!front.offer(deadline, tag)) {
            spill(deadline, tag);
        }
    }

    /**
     * A timer that has moved earlier may well have moved again. Its entries are far cheaper to find outdated here, while its
     * record is in the cache, than among all the current ones of a large tree.
     */
    private void fileIntake() {
        if (movedEarlier && table.size() > geometry.front()) {
            movedEarlier = false;
            filter.keepCurrent(intake);
        }
        tree.addAll(intake);
        intake.truncate(0);
    }

    /** Moves the whole front, and one more entry, to the tree. The next poll that needs the front loads a small part. */
    private void spill(long deadline, long tag) {
        tree.cover(front.firstDeadline(), front.firstTag());
        tree.cover(deadline, tag);
        for (; !front.isEmpty(); front.removeFirst()) {
            file(front.firstDeadline(), front.firstTag());
        }
        front.clear();
        file(deadline, tag);
    }

    /** Takes the first timer's entry out of the queue if it is due, and returns its index; otherwise {@code NONE}. */
    private int removeDue(long now) {
        if (now < notBefore) {
            return NONE;
        }
        try {
            if (entriesDropped) {
                restoreEntries();
            }
            return removeDueEntry(now);
        } catch (OutOfMemoryError noRoom) {
            dropEntries();
            return findDueRecord(now);
        }
    }

    private int removeDueEntry(long now) {
        while (!front.isEmpty() || loadFront(now)) {
            long tag = front.firstTag();
            if (!table.isCurrent(tag)) {
                front.removeFirst();
                replaceOutdated(tag);
                continue;
            }
            if (front.firstDeadline() > now) {
                notBefore = front.firstDeadline();
                return NONE;
            }
            front.removeFirst();
            if (!front.isEmpty()) {
                notBefore = front.firstDeadline();
            }
            return Keys.index(tag);
        }
        return NONE;
    }

    private void replaceOutdated(long tag) {
        int index = Keys.index(tag);
        if (table.unmark(index) && table.isPending(index)) {
            file(dueTime(index), table.tag(index));
        }
    }

    /**
     * Loads the empty front from the tree. If what is due and one more batch hold no current entry, it returns false, with
     * {@link #notBefore} above {@code now}.
     */
    private boolean loadFront(long now) {
        int size = table.size();
        // The larger the front is beside the queue, the more new timers must be inserted into it.
        int most = Math.min(geometry.batch(), Math.max(2 * FEW, size / 2));
        int enough = size <= FEW ? most : Math.min(FEW, size / 3);
        fileIntake();
        while (!tree.isClosed()) {
            batch.truncate(0);
            tree.takeFirst(batch, enough, most);
            filter.keepCurrent(batch);
            if (batch.size() > 0) {
                table.prefetchPayloads(batch);
                front.load(batch);
                return true;
            }
            notBefore = tree.startDeadline() | tickMask;
            if (notBefore > now && size > FEW) {
                return false;
            }
        }
        notBefore = Long.MAX_VALUE;
        return false;
    }

    private void giveBackMemoryIf(boolean mayBeShrinking) {
        if (mayBeShrinking) {
            giveBackMemory();
        }
    }

    /** The entries of cancelled timers are mostly inherited, so they are swept only once they far outnumber the timers. */
    private void giveBackMemory() {
        sweepAbove(4 * table.size() + geometry.batch());
        if (table.isOversized(OVERSIZED)) {
            table.shrink(fileMoved);
        }
    }

    /** A timer that the table has moved leaves an outdated entry behind, and needs one with its new index. */
    private void fileMoved(int index) {
        fileOrDropAll(dueTime(index), table.tag(index));
    }

    private void sweepAbove(int limit) {
        if (tree.size() > limit) {
            try {
                sweep.advance(SWEEP_STEP);
            } catch (OutOfMemoryError noRoom) {
                dropEntries();
            }
        }
    }

    private void renumberIfNeeded() {
        if (table.needsRenumbering()) {
            table.renumber();
            dropEntries();
        }
    }

    private void dropEntries() {
        front.clear();
        intake.truncate(0);
        tree.clear();
        entriesDropped = true;
    }

    private void restoreEntries() {
        dropEntries();
        for (int index = 0; index < table.capacity(); index++) {
            table.unmark(index);
            if (table.isPending(index)) {
                file(dueTime(index), table.tag(index));
            }
        }
        entriesDropped = false;
    }

    /** Finds the first timer by reading every record, which is slow but needs no memory. */
    int findDueRecord(long now) {
        long firstTag = Long.MAX_VALUE;
        notBefore = Long.MAX_VALUE;
        for (int index = 0; index < table.capacity(); index++) {
            table.unmark(index);
            if (table.isPending(index) && Keys.precedes(dueTime(index), table.tag(index), notBefore, firstTag)) {
                notBefore = dueTime(index);
                firstTag = table.tag(index);
            }
        }
        return table.size() == 0 || notBefore > now ? NONE : Keys.index(firstTag);
    }
}
