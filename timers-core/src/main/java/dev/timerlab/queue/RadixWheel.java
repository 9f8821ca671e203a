package dev.timerlab.queue;

import static dev.timerlab.queue.TimerTable.NONE;

import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The default queue: exact like a heap, at the cost of a wheel, with nothing to tune.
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
     * tree's first buckets. A small queue is only the front, until that spills into the tree.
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

    /** From this size on, records and payloads are unlikely to be in the processor's cache. */
    private static final int UNCACHED_SIZE = 16_384;

    /** The entries, or empty buckets, that one call sweeps at least, if it sweeps at all. */
    private static final int SWEEP_STEP = 64;

    final Front front;

    /** Null until the front first spills. */
    @Nullable
    WheelTree tree;

    boolean entriesDropped;

    private final Batch batch = new Batch();
    private final LongPredicate isCurrent = table::isCurrent;
    private final Geometry geometry;
    private final long tickMask;

    private long notBefore = Long.MAX_VALUE;

    /**
     * The sizes at which work is done. Tests shrink them to reach every path with a few timers.
     *
     * @param margin the entries by which the front may grow before it takes only those at its ends
     * @param batch the most entries that are sorted into the front at once
     * @param front the most entries in the front, and the outdated ones that a small tree may have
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

    RadixWheel(TimerTable<T> table, Geometry geometry) {
        this(table, geometry, 1);
    }

    RadixWheel(TimerTable<T> table, Geometry geometry, long tick) {
        super(table);
        if (tick < 1) {
            throw new IllegalArgumentException("tick must be at least 1: " + tick);
        }
        tickMask = Long.highestOneBit(tick) - 1;
        this.geometry = geometry;
        front = new Front(geometry.margin(), geometry.front());
    }

    @Override
    public long schedule(long deadline, T payload) {
        renumberIfNeeded();
        int index = table.claim(payload);
        long id = table.id(index);
        set(index, deadline, table.isMarked(index));
        // The store's write barrier is best left until last.
        table.storePayload(index, payload);
        return id;
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        int index = table.find(id);
        if (index == NONE) {
            return false;
        }
        renumberIfNeeded();
        set(index, deadline, true);
        return true;
    }

    @Override
    public boolean cancel(long id) {
        int index = table.find(id);
        if (index == NONE) {
            return false;
        }
        end(index, true);
        return true;
    }

    @Override
    public @Nullable T poll(long now) {
        if (now < notBefore) {
            return null;
        }
        try {
            if (entriesDropped) {
                restoreEntries();
            }
            return pollEntries(now);
        } catch (OutOfMemoryError noRoom) {
            dropEntries();
            return pollRecords(now);
        }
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

    /** Gives a record a new key, and a new entry unless it has one that is early enough. */
    private void set(int index, long deadline, boolean hasEntry) {
        long due = deadline | tickMask;
        if (hasEntry && due >= dueTime(index)) {
            table.set(index, deadline, true);
            return;
        }
        long tag = table.set(index, deadline, false);
        notBefore = Math.min(notBefore, due);
        try {
            file(due, tag);
        } catch (OutOfMemoryError noRoom) {
            dropEntries();
        }
        if (hasEntry) {
            sweepAbove(table.size() + table.size() / 4 + geometry.front());
        }
    }

    private void file(long deadline, long tag) {
        WheelTree later = tree;
        if (later != null && later.covers(deadline, tag)) {
            later.add(deadline, tag);
        } else if (!front.offer(deadline, tag)) {
            spill().add(deadline, tag);
        }
    }

    /** Moves the whole front to the tree. The next poll that needs the front loads it with a small part. */
    private WheelTree spill() {
        WheelTree later = tree == null ? new WheelTree(geometry.crowded()) : tree;
        tree = later;
        later.coverEverything();
        for (int nth = 0; nth < front.size(); nth++) {
            later.add(front.deadline(nth), front.tag(nth));
        }
        front.clear();
        return later;
    }

    private @Nullable T pollEntries(long now) {
        while (!front.isEmpty() || loadFront(now)) {
            long tag = front.tag(0);
            if (!table.isCurrent(tag)) {
                front.removeFirst();
                replaceOutdated(tag);
                continue;
            }
            if (front.deadline(0) > now) {
                notBefore = front.deadline(0);
                return null;
            }
            front.removeFirst();
            if (!front.isEmpty()) {
                notBefore = front.deadline(0);
            }
            T payload = table.payload(Keys.index(tag));
            end(Keys.index(tag), false);
            return payload;
        }
        return null;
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
        WheelTree later = tree;
        int size = table.size();
        // The larger the front is beside the queue, the more new timers must be inserted into it.
        int most = Math.min(geometry.batch(), Math.max(2 * FEW, size / 2));
        int enough = size <= FEW ? most : Math.min(FEW, size / 3);
        while (later != null && !later.isClosed()) {
            batch.truncate(0);
            later.takeFirst(batch, enough, most);
            keepCurrentEntries(later);
            if (batch.size() > 0) {
                if (size >= UNCACHED_SIZE) {
                    table.prefetchPayloads(batch);
                }
                front.load(batch);
                return true;
            }
            notBefore = later.startDeadline();
            if (notBefore > now && size > FEW) {
                return false;
            }
        }
        notBefore = Long.MAX_VALUE;
        return false;
    }

    /** Replaces or drops the outdated entries of the batch. A replacement goes to the tree if that covers it. */
    private void keepCurrentEntries(WheelTree later) {
        if (table.size() >= UNCACHED_SIZE) {
            table.prefetchRecords(batch);
        }
        int kept = 0;
        for (int i = 0; i < batch.size(); i++) {
            long tag = batch.tag(i);
            int index = Keys.index(tag);
            if (table.isCurrent(tag)) {
                batch.set(kept++, batch.deadline(i), tag);
            } else if (table.unmark(index) && table.isPending(index)) {
                if (later.covers(dueTime(index), table.tag(index))) {
                    later.add(dueTime(index), table.tag(index));
                } else {
                    batch.set(kept++, dueTime(index), table.tag(index));
                }
            }
        }
        batch.truncate(kept);
    }

    /** The entries of cancelled timers are mostly inherited, so they are swept only once they far outnumber the timers. */
    private void end(int index, boolean hasEntry) {
        if (table.release(index, hasEntry)) {
            sweepAbove(4 * table.size() + geometry.batch());
        }
    }

    private void sweepAbove(int limit) {
        WheelTree later = tree;
        if (later != null && later.size() > limit) {
            try {
                sweep(later);
            } catch (OutOfMemoryError noRoom) {
                dropEntries();
            }
        }
    }

    /** Takes some outdated entries out of the tree, and files their replacements. An empty bucket counts as one entry. */
    private void sweep(WheelTree later) {
        later.fileIntake();
        batch.truncate(0);
        for (long end = later.moved + SWEEP_STEP; later.moved < end; end--) {
            later.sweep(isCurrent, batch);
        }
        keepCurrentEntries(later);
        for (int i = 0; i < batch.size(); i++) {
            file(batch.deadline(i), batch.tag(i));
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
        tree = null;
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

    /** Polls by reading every record, which is slow but needs no memory. */
    @Nullable
    T pollRecords(long now) {
        long firstTag = Long.MAX_VALUE;
        notBefore = Long.MAX_VALUE;
        for (int index = 0; index < table.capacity(); index++) {
            table.unmark(index);
            if (table.isPending(index) && Keys.precedes(dueTime(index), table.tag(index), notBefore, firstTag)) {
                notBefore = dueTime(index);
                firstTag = table.tag(index);
            }
        }
        return table.size() == 0 || notBefore > now ? null : table.take(Keys.index(firstTag));
    }
}
