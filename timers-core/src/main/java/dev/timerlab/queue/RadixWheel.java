package dev.timerlab.queue;

import static dev.timerlab.queue.TimerTable.NONE;

import org.jspecify.annotations.Nullable;

/**
 * The default queue: exact like a heap, at the cost of a wheel, with nothing to tune.
 *
 * <p>It descends from the hierarchical timing wheel (Varghese and Lauck, 1987) and the ladder queue (Tang, Goh and
 * Thng, 2005). Every operation takes amortized constant time, and a steady state allocates nothing. Growing, splitting
 * and sorting are done in small pieces, so that a call is long only if much has come due since the last. The next poll
 * time can be early. It holds up to 100 million timers, and belongs to one thread.
 *
 * @param <T> the payload's type
 */
public final class RadixWheel<T> extends TableQueue<T> {
    /*
     * Timers are ordered by key: the deadline, then the sequence number. Keys below a bound are in the front, and the
     * rest in the tree, a radix tree of wheels whose leaves are unsorted buckets. The front is a lane for keys that
     * keep coming in order, and a heap for the others. When it runs out, the tree's first buckets are sorted into the lane and
     * the bound moves up. A small queue has no bound: it is only the front, until that fills and spills into the tree.
     *
     * Changes are lazy where that is safe. Postponing a timer writes its record and leaves its entry where it is.
     * Cancelling leaves the entry too, and the next timer to get the record inherits it, as if postponed. Such an
     * outdated entry is refiled or dropped when it comes up. Only a move to an earlier deadline touches an entry. So
     * there are never more entries than records, and there is nothing to sweep.
     *
     * Invariants:
     *  1. A record has at most one entry, which its link locates. A pending timer has one.
     *  2. An entry is filed at or before its record's key.
     *  3. The front's entries are filed below the bound, and the tree's at or above it.
     *  4. No entry is filed before notBefore.
     *
     * An allocation can fail halfway through moving entries. The records hold all that matters, so every entry is then
     * dropped, and the next poll files the pending timers again. Until it has, some of them have no entry.
     */

    /** A queue with one timer left gets past its outdated entries in about this many polls. */
    private static final int LOOKAHEAD_STEPS = 8;

    /** From this size on, payloads are unlikely to be in the processor's cache. */
    private static final int UNCACHED_SIZE = 4096;

    final FrontLane lane;
    final FrontHeap heap = new FrontHeap();
    final WheelTree tree;

    private final Batch batch = new Batch();
    private final Geometry geometry;

    private long notBefore = Long.MAX_VALUE;
    private boolean entriesDropped;

    /**
     * The sizes at which work is done. Tests shrink them to reach every path with a few timers.
     *
     * @param batch the most entries that are sorted into the lane at once
     * @param front the most entries in the lane, and in the heap; a power of two above {@code batch}
     * @param crowded the entries at which a bucket is split, long before it is due
     */
    record Geometry(int batch, int front, int crowded) {
        static final Geometry DEFAULT = new Geometry(256, 2048, 2048);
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
        this(new TimerTable<>(initialCapacity), Geometry.DEFAULT);
    }

    RadixWheel(TimerTable<T> table, Geometry geometry) {
        super(table);
        this.geometry = geometry;
        lane = new FrontLane(geometry.front());
        tree = new WheelTree(table, batch, geometry.crowded());
    }

    @Override
    public long schedule(long deadline, T payload) {
        int index = table.claim(payload);
        int link = table.link(index);
        if (link != NONE && deadline >= table.deadline(index)) {
            table.stamp(index, deadline);
            return table.start(index, payload);
        }
        bringForward(index, link, deadline, table.stamp(index, deadline));
        return table.start(index, payload);
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        int index = table.find(id);
        if (index == NONE) {
            return false;
        }
        boolean earlier = deadline < table.deadline(index);
        long sequence = table.stamp(index, deadline);
        if (earlier) {
            bringForward(index, table.link(index), deadline, sequence);
        }
        return true;
    }

    @Override
    public boolean cancel(long id) {
        int index = table.find(id);
        if (index == NONE) {
            return false;
        }
        table.release(index);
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

    private @Nullable T pollEntries(long now) {
        while (!lane.isEmpty() || !heap.isEmpty() || refill(now)) {
            if (laneIsFirst()) {
                int ticket = lane.ticket(0);
                int index = lane.index(ticket);
                if (index == NONE || table.sequence(index) != lane.sequence(ticket)) {
                    lane.removeFirst();
                    refile(index);
                    continue;
                }
                notBefore = lane.deadline(ticket);
                if (notBefore > now) {
                    return null;
                }
                lane.removeFirst();
                table.setLink(index, NONE);
                return table.take(index);
            }
            int ticket = heap.ticket(0);
            int index = heap.index(ticket);
            if (table.sequence(index) == heap.sequence(ticket)) {
                // The entry stays. If the callback starts a timer, one pass down the heap serves for both.
                notBefore = heap.deadline(ticket);
                return notBefore > now ? null : table.take(index);
            }
            updateTopOfHeap(index);
        }
        return null;
    }

    @Override
    public long nextPollTime() {
        return table.size() == 0 ? Long.MAX_VALUE : notBefore;
    }

    @Override
    void removeAll() {
        lane.clear();
        heap.clear();
        tree.clear();
        notBefore = Long.MAX_VALUE;
    }

    /** Links are the tree's positions from 0 up, and below NONE the tickets, which are even, of the lane and the heap. */
    static int laneLink(int ticket) {
        return -2 - ticket;
    }

    static int heapLink(int ticket) {
        return -3 - ticket;
    }

    /** Gives a timer an entry at or before its new key, in place of the one that it may have. */
    private void bringForward(int index, int link, long deadline, long sequence) {
        notBefore = Math.min(notBefore, deadline);
        if (link > NONE) {
            tree.remove(link);
        } else if (link < NONE) {
            if ((link & 1) != 0) {
                heap.bringForward(heapLink(link), deadline, sequence);
                return;
            }
            lane.strikeOut(laneLink(link));
        }
        try {
            file(index, deadline, sequence);
        } catch (OutOfMemoryError noRoom) {
            dropEntries();
        }
    }

    private void dropEntries() {
        lane.clear();
        heap.clear();
        tree.clear();
        for (int index = 0; index < table.capacity(); index++) {
            table.setLink(index, NONE);
        }
        entriesDropped = true;
    }

    private void restoreEntries() {
        for (int index = 0; index < table.capacity(); index++) {
            if (table.link(index) == NONE) {
                refile(index);
            }
        }
        entriesDropped = false;
    }

    /** Polls by reading every record, which is slow but needs no memory. */
    private @Nullable T pollRecords(long now) {
        int first = NONE;
        long firstDeadline = Long.MAX_VALUE;
        long firstSequence = Long.MAX_VALUE;
        for (int index = 0; index < table.capacity(); index++) {
            if (table.isPending(index)
                    && Keys.precedes(table.deadline(index), table.sequence(index), firstDeadline, firstSequence)) {
                first = index;
                firstSequence = table.sequence(index);
                firstDeadline = table.deadline(index);
            }
        }
        notBefore = firstDeadline;
        return first == NONE || notBefore > now ? null : table.take(first);
    }

    private void file(int index, long deadline, long sequence) {
        if (!tree.startsAfter(deadline, sequence)) {
            tree.add(index, deadline, sequence);
        } else if (lane.offer(deadline, sequence)) {
            table.setLink(index, laneLink(lane.append(index, deadline, sequence)));
        } else {
            table.setLink(index, heapLink(heap.insert(index, deadline, sequence)));
            if (heap.size() == geometry.front()) {
                spill();
            }
        }
    }

    private boolean laneIsFirst() {
        if (lane.isEmpty() || heap.isEmpty()) {
            return heap.isEmpty();
        }
        int inLane = lane.ticket(0);
        int inHeap = heap.ticket(0);
        return Keys.precedes(
                lane.deadline(inLane), lane.sequence(inLane), heap.deadline(inHeap), heap.sequence(inHeap));
    }

    /** Follows the removal of an outdated entry. */
    private void refile(int index) {
        if (index == NONE) {
            return;
        }
        if (table.isPending(index)) {
            file(index, table.deadline(index), table.sequence(index));
        } else {
            table.setLink(index, NONE);
        }
    }

    private void updateTopOfHeap(int index) {
        long deadline = table.deadline(index);
        long sequence = table.sequence(index);
        if (sequence < 0 || !tree.startsAfter(deadline, sequence)) {
            heap.removeFirst();
            refile(index);
        } else if (lane.offer(deadline, sequence)) {
            heap.removeFirst();
            table.setLink(index, laneLink(lane.append(index, deadline, sequence)));
        } else {
            heap.postponeFirst(deadline, sequence);
        }
    }

    /**
     * Fills the empty front from the tree. Beyond {@code now} it looks only a little way for a timer, and returns false,
     * with {@link #notBefore} above {@code now}, if it finds none.
     */
    private boolean refill(long now) {
        long lookedAhead = 0;
        while (!tree.isEmpty()) {
            notBefore = tree.startDeadline();
            if (notBefore > now && lookedAhead * LOOKAHEAD_STEPS * Math.max(1, table.size()) > table.capacity()) {
                return false;
            }
            int taken = tree.takeFirst(geometry.batch());
            if (batch.size > 0) {
                sortBatchIntoFront();
                return true;
            }
            lookedAhead += notBefore > now ? taken : 0;
        }
        notBefore = Long.MAX_VALUE;
        return false;
    }

    private void sortBatchIntoFront() {
        if (table.size() >= UNCACHED_SIZE) {
            table.prefetchPayloads(batch.indices, batch.size);
        }
        lane.load(batch);
        for (int nth = 0, size = lane.size(); nth < size; nth++) {
            int ticket = lane.ticket(nth);
            table.setLink(lane.index(ticket), laneLink(ticket));
        }
        for (int i = 0; i < batch.size; i++) {
            int index = batch.indices[i];
            table.setLink(index, heapLink(heap.insert(index, batch.deadlines[i], batch.sequences[i])));
        }
    }

    /** Moves the whole front to the tree. The next poll that needs it refills it with a small part. */
    private void spill() {
        tree.dropBound();
        for (int nth = 0; nth < lane.size(); nth++) {
            refile(lane.index(lane.ticket(nth)));
        }
        for (int nth = 0; nth < heap.size(); nth++) {
            refile(heap.index(heap.ticket(nth)));
        }
        lane.clear();
        heap.clear();
    }
}
