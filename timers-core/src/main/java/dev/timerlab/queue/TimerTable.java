package dev.timerlab.queue;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The timers of one queue, each at a small integer index: ids, deadlines and payloads, with no ordering.
 *
 * <p>A timer is a record of two longs, its deadline and its stamp. From the top, a stamp holds a bit that is set once the
 * timer has ended, a generation, a mark whose meaning belongs to the queue, and the sequence number that breaks ties.
 *
 * <p>An id is the generation and the index. The generation goes up when a timer ends, so its id never matches again, and
 * an index whose generation would wrap is retired. Before the sequence number wraps, the timers are renumbered.
 *
 * <p>A table shrinks from its end. The timers that are still on the last page move to low indices, and {@link MovedIds}
 * leads from their ids to their new records.
 */
final class TimerTable<T> extends RecordPages {
    /** No index. */
    static final int NONE = -1;

    /** The most timers that may be pending at once. */
    static final int MAX_TIMERS = 100_000_000;

    private static final long MARK = 1L << Keys.SEQUENCE_BITS;
    private static final long ONE_GENERATION = MARK << 1;
    private static final long ENDED = Long.MIN_VALUE;
    private static final long GENERATION = ~ENDED & -ONE_GENERATION;

    /** Pages below this index are kept after a peak, since they are few and likely to be needed again. */
    private static final int KEPT = 1 << 17;

    /** From this size on, records and payloads are unlikely to be in the processor's cache. */
    private static final int UNCACHED_SIZE = 16_384;

    /** The moved ids may take this many places, and some more for each timer, which can have moved several times. */
    private static final int MOVED_PLACES = 1 << 15;

    private static final int MOVED_PLACES_PER_TIMER = 12;

    /**
     * What tests change, to reach the ends of the counters.
     *
     * @param timers the most timers that may be pending at once
     * @param generations the timers that one index serves before it is retired
     * @param sequences the sequence numbers that there are; more than {@code timers}
     */
    record Limits(int timers, long generations, long sequences) {
        static final Limits DEFAULT = new Limits(MAX_TIMERS, GENERATION / ONE_GENERATION, MARK - 1);
    }

    private final FreeIndices free = new FreeIndices();
    /** A stack of free indices, which count as taken in {@link #free}. The last one freed is reused first. */
    private final int[] ready = new int[Long.SIZE];

    private final MovedIds movedIds = new MovedIds(id -> find(id) != NONE);

    private final int initialCapacity;
    private final Limits limits;
    private final long sequences;
    private final long firstStamp;

    private int readyCount;
    /** The indices that are ready or belong to pending timers. */
    private int held;

    private int retired;
    /** After finding no memory to shrink with, the table waits until its size is below this, or until it has grown. */
    private int shrinkBelow = Integer.MAX_VALUE;
    /** Tests move this on, to reach the wrap. */
    long nextSequence;

    @SuppressWarnings("unused") // Written so that the compiler keeps the reads of prefetchPayloads.
    private int prefetchSink;

    TimerTable(int initialCapacity) {
        this(initialCapacity, Limits.DEFAULT);
    }

    TimerTable(int initialCapacity, Limits limits) {
        if (initialCapacity < 0 || initialCapacity > limits.timers()) {
            throw new IllegalArgumentException(
                    "initial capacity must be between 0 and " + limits.timers() + ": " + initialCapacity);
        }
        this.initialCapacity = initialCapacity;
        this.limits = limits;
        sequences = limits.sequences();
        firstStamp = ENDED | (GENERATION - (limits.generations() - 1) * ONE_GENERATION);
        makeRoomFor(initialCapacity - 1);
    }

    int size() {
        return held - readyCount;
    }

    /** Takes a free index, for {@link #set} and then {@link #storePayload}. Its record has its last deadline and mark. */
    int claim(T payload) {
        Objects.requireNonNull(payload, "payload");
        if (readyCount == 0) {
            makeIndicesReady();
        }
        return ready[--readyCount];
    }

    /** Sets a deadline and a mark, with a sequence number above every other, and returns the timer's new tag. */
    long set(int index, long deadline, boolean marked) {
        long sequence = nextSequence++;
        setRecord(index, deadline, (stamp(index) & GENERATION) | (marked ? MARK : 0) | sequence);
        return Keys.tag(sequence, index);
    }

    long id(int index) {
        return (stamp(index) & GENERATION) | index;
    }

    /** Ends a pending timer, whose record keeps its deadline. Returns false if the table is surely not shrinking. */
    boolean release(int index, boolean marked) {
        setPayload(index, null);
        return releaseKeepingPayload(index, marked);
    }

    /**
     * Does the same, but the payload stays in its place while its index is ready for reuse. Unless a new timer has taken
     * the index, {@link #dropPayloadIfEnded} must follow.
     */
    boolean releaseKeepingPayload(int index, boolean marked) {
        boolean reusable = end(index, marked);
        if (reusable && readyCount < ready.length) {
            ready[readyCount++] = index;
            return false;
        }
        letGo(index, reusable);
        if (movedIds.places() > MOVED_PLACES) {
            trimMovedIds();
        }
        return true;
    }

    /**
     * Stores a payload unless it is there already, since a store costs a write barrier. Reading its place first also lets
     * that cache miss overlap with the record's.
     */
    void setPayload(int index, @Nullable T payload) {
        if (storedPayload(index) != payload) {
            storePayload(index, payload);
        }
    }

    void dropPayloadIfEnded(int index) {
        if (!isPending(index) && index < capacity()) {
            storePayload(index, null);
        }
    }

    /** Ends every timer, removes every mark, and gives up the pages beyond the initial capacity. */
    void clear() {
        for (int index = 0; index < capacity(); index++) {
            if (isPending(index)) {
                release(index, false);
            }
            unmark(index);
        }
        emptyStack();
        while (capacity() - PAGE_SIZE >= Math.max(1, initialCapacity)) {
            removeLastPage(GENERATION);
        }
        movedIds.clear();
        dropSpares();
    }

    /** Tells whether the table can give up a page, and has more than this many records for each one in use. */
    boolean isOversized(int factor) {
        return capacity() - PAGE_SIZE >= Math.max(KEPT, initialCapacity)
                && size() + retired < capacity() / factor
                && size() < shrinkBelow;
    }

    /**
     * Gives up the last page of a table that is oversized by a factor of at least two. Its timers move to low indices, with
     * their deadlines and sequence numbers and without marks. If there is no memory for that, nothing moves.
     *
     * @param onMove is given each new index
     */
    void shrink(IntConsumer onMove) {
        int first = capacity() - PAGE_SIZE;
        emptyStack();
        int taken = free.countTaken(first, capacity());
        if (taken > 0) {
            try {
                movedIds.reserve(first >>> PAGE_SHIFT, taken);
            } catch (OutOfMemoryError noRoom) {
                postponeShrinking();
                return;
            }
            for (int index = first; index < capacity(); index++) {
                if (isPending(index)) {
                    onMove.accept(moveDown(index));
                }
            }
        }
        removeLastPage(GENERATION);
    }

    /** Waits for the size to halve, because each allocation that fails costs a full collection. */
    void postponeShrinking() {
        shrinkBelow = size() / 2;
    }

    /** Returns the index of the pending timer with this id, or {@link #NONE}. */
    int find(long id) {
        int index = Keys.index(id);
        if (index < capacity() && isPending(index) && id(index) == id) {
            return index;
        }
        return movedIds.places() == 0 ? NONE : findMoved(id);
    }

    boolean isPending(int index) {
        return stamp(index) >= 0;
    }

    /** Returns the tag of a pending timer's key. */
    long tag(int index) {
        return Keys.tag(stamp(index) & (MARK - 1), index);
    }

    /** Tells whether a tag is that of a pending timer that has no mark. */
    boolean isCurrent(long tag) {
        return (stamp(Keys.index(tag)) & ~GENERATION) == Keys.sequence(tag);
    }

    boolean isMarked(int index) {
        return (stamp(index) & MARK) != 0;
    }

    /** Removes a record's mark, and returns whether it had one. */
    boolean unmark(int index) {
        boolean marked = isMarked(index);
        if (marked) {
            setStamp(index, stamp(index) & ~MARK);
        }
        return marked;
    }

    boolean needsRenumbering() {
        return nextSequence == sequences;
    }

    /** Returns the tags of the pending timers, in the order of their sequence numbers. */
    long[] sortedTags() {
        long[] tags = new long[size()];
        for (int index = 0, found = 0; found < tags.length; index++) {
            if (isPending(index)) {
                tags[found++] = tag(index);
            }
        }
        Arrays.sort(tags);
        return tags;
    }

    /** Numbers the pending timers from 0 in their present order, and removes their marks. */
    void renumber() {
        long[] tags = sortedTags();
        nextSequence = 0;
        for (long tag : tags) {
            set(Keys.index(tag), deadline(Keys.index(tag)), false);
        }
    }

    /** Returns the payload of a pending timer. */
    @SuppressWarnings("unchecked") // Only payloads of this type are stored.
    T payload(int index) {
        return (T) Objects.requireNonNull(storedPayload(index));
    }

    /** Reads the headers of pending timers' payloads in one tight loop, so that their cache misses overlap. */
    void prefetchPayloads(Batch batch) {
        if (size() < UNCACHED_SIZE) {
            return;
        }
        int strings = 0;
        for (int i = 0; i < batch.size(); i++) {
            strings += storedPayload(Keys.index(batch.tag(i))) instanceof String ? 1 : 0;
        }
        prefetchSink += strings;
    }

    /** Tells whether all the entries of a batch are current. It never branches on a record, so their cache misses overlap. */
    boolean areCurrent(Batch batch) {
        long differences = 0;
        for (int i = 0; i < batch.size(); i++) {
            differences |= stamp(Keys.index(batch.tag(i))) ^ Keys.sequence(batch.tag(i));
        }
        return (differences & ~GENERATION) == 0;
    }

    /** A large table makes room for its whole circle as it fills, and not later, in what should be a steady state. */
    private void makeIndicesReady() {
        if (held == limits.timers()) {
            throw new IllegalStateException("a queue holds at most " + limits.timers() + " timers");
        }
        int inUse = held + retired;
        int lastOfCircle = inUse + inUse / 32;
        makeRoomFor(free.advance(lastOfCircle));
        if (capacity() > KEPT / 2) {
            makeRoomFor(lastOfCircle);
        }
        readyCount = free.takeInto(ready, limits.timers() - held);
        held += readyCount;
    }

    private void makeRoomFor(int index) {
        while (index >= capacity()) {
            if (index >>> Keys.INDEX_BITS != 0) {
                throw new IllegalStateException("the queue has used up its ids");
            }
            free.reserve(nextCapacity());
            grow(firstStamp);
            shrinkBelow = Integer.MAX_VALUE;
        }
    }

    /** Ends a record's timer, and returns false if that was its last generation. */
    private boolean end(int index, boolean marked) {
        long generation = (stamp(index) & GENERATION) + ONE_GENERATION;
        setStamp(index, ENDED | generation | (marked ? MARK : 0));
        return generation > 0;
    }

    /** Frees or retires an index whose timer has ended. */
    private void letGo(int index, boolean reusable) {
        storePayload(index, null);
        held--;
        if (reusable) {
            free.put(index);
        } else {
            retired++;
        }
    }

    private void emptyStack() {
        while (readyCount > 0) {
            letGo(ready[--readyCount], true);
        }
    }

    /** Moves a pending timer into the circle of free indices, and returns its new index. */
    private int moveDown(int from) {
        T payload = payload(from);
        int to = claim(payload);
        setRecord(to, deadline(from), (stamp(to) & GENERATION) | Keys.sequence(tag(from)));
        storePayload(to, payload);
        movedIds.put(id(from), id(to));
        letGo(from, end(from, false));
        return to;
    }

    private int findMoved(long id) {
        long newId = movedIds.newId(id);
        return newId == 0 ? NONE : find(newId);
    }

    private void trimMovedIds() {
        if (size() < shrinkBelow && movedIds.places() > MOVED_PLACES + (long) MOVED_PLACES_PER_TIMER * size()) {
            try {
                movedIds.trimNext();
            } catch (OutOfMemoryError noRoom) {
                postponeShrinking();
            }
        }
    }
}
