package dev.timerlab.queue;

import static dev.timerlab.queue.TimerTable.NONE;

import dev.timerlab.TimerQueue;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The default queue: exact like a heap, at the cost of a wheel, with nothing to tune.
 *
 * <p>It descends from the hierarchical timing wheel (Varghese and Lauck, 1987) and the ladder queue (Tang, Goh and
 * Thng, 2005). Every operation takes amortized constant time, a steady state allocates nothing, and a call does a
 * bounded amount of work unless the clock has jumped. It holds up to 100 million timers and belongs to one thread.
 *
 * @param <T> the payload's type
 */
public final class RadixWheel<T> implements TimerQueue<T> {
    /*
     * A timer's key is its deadline, then its sequence number. The few earliest keys are in the front, a sorted array.
     * The rest are in the tree, a radix tree of wheels whose leaves are unsorted buckets. When the front runs out, it
     * is refilled from the first buckets. A small queue is only the front.
     *
     * Changes are lazy where that is safe. Postponing a timer writes its record and leaves its entry where it is.
     * Cancelling leaves the entry too, and the next timer to get the record inherits it, as if postponed. Such an
     * outdated entry is refiled or dropped when it comes up. Only a move to an earlier deadline touches an entry.
     *
     * Invariants:
     *  1. A record has at most one entry, which its link locates. A pending timer has one.
     *  2. An entry is filed at or before its record's key.
     *  3. Everything in the front is filed before everything in the tree.
     *  4. No pending timer's deadline is before notBefore.
     */

    private static final int IN_FRONT = -2;

    /** Polling a nearly empty queue clears its outdated entries in about this many calls. */
    private static final int LOOKAHEAD_STEPS = 8;

    /** From this size on, records and payloads are unlikely to be in the processor's cache. */
    private static final int UNCACHED_SIZE = 4096;

    final TimerTable<T> table;
    final Front front = new Front();
    final WheelTree tree;
    private final Batch batch = new Batch();
    private final Geometry geometry;

    private long notBefore = Long.MAX_VALUE;

    /** Entries that have been moved in batches: the deferred work, which tests bound. */
    long moved;

    /**
     * The sizes at which work is done. Tests shrink them to reach every path with a few timers.
     *
     * @param minBatch the most entries that a small queue sorts at once; the front takes twice as many
     * @param maxBatch the same for a large queue
     * @param crowded the entries at which a bucket is split, long before it is due
     */
    record Geometry(int minBatch, int maxBatch, int crowded) {
        static final Geometry DEFAULT = new Geometry(16, 256, 2048);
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
        this.table = table;
        this.geometry = geometry;
        this.tree = new WheelTree(table, geometry.crowded());
    }

    @Override
    public long schedule(long deadline, T payload) {
        int index = table.add(payload);
        setDeadline(index, deadline);
        return table.id(index);
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        int index = table.find(id);
        if (index == NONE) {
            return false;
        }
        setDeadline(index, deadline);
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
        if (!firstIsCurrent() && !advance(now)) {
            return null;
        }
        if (front.firstDeadline() > now) {
            notBefore = front.firstDeadline();
            return null;
        }
        int index = front.removeFirst();
        if (!front.isEmpty()) {
            notBefore = front.firstDeadline();
        }
        table.setLink(index, NONE);
        return table.take(index);
    }

    @Override
    public long nextPollTime() {
        return table.size() == 0 ? Long.MAX_VALUE : notBefore;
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
        front.clear();
        tree.clear();
        notBefore = Long.MAX_VALUE;
    }

    private void setDeadline(int index, long deadline) {
        int link = table.link(index);
        boolean entryServes = link != NONE && deadline >= table.deadline(index);
        long sequence = table.stamp(index, deadline);
        notBefore = Math.min(notBefore, deadline);
        if (entryServes) {
            return;
        }
        if (link == IN_FRONT) {
            front.remove(index);
        } else if (link != NONE) {
            tree.remove(link);
        }
        file(index, deadline, sequence);
    }

    private void file(int index, long deadline, long sequence) {
        if (front.endsAfter(deadline, sequence) || tree.isEmpty()) {
            fileInFront(index, deadline, sequence);
        } else {
            tree.add(index, deadline, sequence);
        }
        if (tree.hasCrowdedBucket()) {
            moved += tree.splitCrowdedBucket(batch);
        }
    }

    private void fileInFront(int index, long deadline, long sequence) {
        front.insert(index, deadline, sequence);
        table.setLink(index, IN_FRONT);
        if (front.size() >= 2 * batchLimit()) {
            moved += front.spillLaterHalf(tree);
        }
    }

    private boolean firstIsCurrent() {
        return !front.isEmpty()
                && table.sequence(front.firstIndex()) == front.firstSequence()
                && table.isPending(front.firstIndex());
    }

    /**
     * Works through outdated entries until the earliest timer is first in the front. Beyond {@code now} it looks only
     * a little way, and returns false, with {@link #notBefore} above {@code now}, if it gives up.
     */
    private boolean advance(long now) {
        if (table.size() == 0) {
            notBefore = Long.MAX_VALUE;
            return false;
        }
        long lookahead = table.capacity() / LOOKAHEAD_STEPS / table.size();
        do {
            if (!front.isEmpty()) {
                refile(front.removeFirst());
                continue;
            }
            long start = tree.startDeadline();
            if (start > now && lookahead < 0) {
                notBefore = start;
                return false;
            }
            int work = refill();
            moved += work;
            lookahead -= start > now ? work : 0;
        } while (!firstIsCurrent());
        return true;
    }

    private void refile(int index) {
        if (table.isPending(index)) {
            file(index, table.deadline(index), table.sequence(index));
        } else {
            table.setLink(index, NONE);
        }
    }

    /** Takes one step towards a filled front, and returns the number of entries that it moved. */
    private int refill() {
        int work = tree.takeFirst(batch, batchLimit());
        if (batch.size > 0) {
            front.load(batch);
            for (int i = 0; i < batch.size; i++) {
                table.setLink(batch.indices[i], IN_FRONT);
            }
            if (table.size() >= UNCACHED_SIZE) {
                table.prefetchPayloads(batch.indices, batch.size);
            }
        }
        return tree.hasCrowdedBucket() ? work + tree.splitCrowdedBucket(batch) : work;
    }

    /** A long front makes batches cheap and inserts dear, so it is kept to a small share of the timers. */
    private int batchLimit() {
        return Math.max(geometry.minBatch(), Math.min(geometry.maxBatch(), table.size() >>> 4));
    }
}
