package dev.timerlab.queue;

import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * The timers of one queue, each at a small integer index: ids, deadlines and payloads, with no ordering.
 *
 * <p>A timer is a record of two longs, its deadline and its stamp. From the top, a stamp holds a bit that is set once the
 * timer has ended, a generation, a mark whose meaning belongs to the queue, and the sequence number that breaks ties.
 *
 * <p>An id is the generation and the index. The generation goes up when a timer ends, so its id never matches again, and
 * an index whose generation would wrap is retired. Before the sequence number wraps, the timers are renumbered.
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
    private static final int KEPT = 1 << 16;

    /** Up to this capacity, the payloads have so few of the collector's cards that they stay dirty at no cost. */
    static final int SMALL = 1 << 17;

    private static final int PAGES_GIVEN_UP_AT_ONCE = 8;

    /**
     * What tests change, to reach the ends of the counters and both orders of reuse.
     *
     * <p>The index freed last is normally reused first, since its record is in cache. But G1 on JDK 17 scans a card soon after
     * each store into it, which makes that three times as slow with a million timers. So there a large table hands out
     * indices only in address order, in which dozens of payload stores share one card.
     *
     * @param timers the most timers that may be pending at once
     * @param generations the timers that one index serves before it is retired
     * @param sequences the sequence numbers that there are; more than {@code timers}
     * @param addressOrderAbove the capacity above which indices go out only in address order
     */
    record Limits(int timers, long generations, long sequences, int addressOrderAbove) {
        static final Limits DEFAULT = new Limits(
                MAX_TIMERS,
                GENERATION / ONE_GENERATION,
                MARK - 1,
                Runtime.version().feature() < 21 ? SMALL : Integer.MAX_VALUE);
    }

    private final FreeIndices free = new FreeIndices();
    /** A stack of free indices, which count as taken in {@link #free}. New timers get theirs from here. */
    private final int[] ready = new int[Long.SIZE];

    private final int initialCapacity;
    private final Limits limits;
    private final long sequences;
    private final long firstStamp;

    private int readyCount;
    /** A freed index goes on the stack only if it is below this. */
    private int reuseBelow;
    /** The indices that are ready or belong to pending timers. */
    private int held;

    private int retired;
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
        do {
            makeRoomFor(capacity());
        } while (capacity() < initialCapacity);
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
        setStamp(index, (stamp(index) & GENERATION) | (marked ? MARK : 0) | sequence);
        setDeadline(index, deadline);
        return Keys.tag(sequence, index);
    }

    long id(int index) {
        return (stamp(index) & GENERATION) | index;
    }

    /** Ends a pending timer, whose record keeps its deadline. Returns false if the table is surely not shrinking. */
    boolean release(int index, boolean marked) {
        long generation = (stamp(index) & GENERATION) + ONE_GENERATION;
        setStamp(index, ENDED | generation | (marked ? MARK : 0));
        storePayload(index, null);
        if (generation > 0 && readyCount < ready.length && index < reuseBelow) {
            ready[readyCount++] = index;
            return false;
        }
        held--;
        if (generation < 0) {
            retired++;
        } else if (free.put(index) && index >= KEPT && isEmptyPage(index >>> PAGE_SHIFT)) {
            giveUpPages(Math.max(KEPT, 2 * held), PAGES_GIVEN_UP_AT_ONCE);
        }
        return true;
    }

    /** Ends a pending timer, without a mark, and returns its payload. */
    T take(int index) {
        T payload = payload(index);
        release(index, false);
        return payload;
    }

    /** Ends every timer, removes every mark, and gives up the pages beyond the initial capacity. */
    void clear() {
        for (int index = 0; index < capacity(); index++) {
            if (isPending(index)) {
                release(index, false);
            }
            unmark(index);
        }
        giveUpPages(PAGE_SIZE, Integer.MAX_VALUE);
        dropSpares();
    }

    /** Returns the index of the pending timer with this id, or {@link #NONE}. */
    int find(long id) {
        int index = (int) id;
        if (index < 0 || index >= capacity()) {
            return NONE;
        }
        long stamp = stamp(index);
        return stamp >= 0 && ((stamp & GENERATION) | index) == id ? index : NONE;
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

    /** Numbers the pending timers from 0 in their present order, and removes their marks. */
    void renumber() {
        long[] tags = new long[size()];
        for (int index = 0, found = 0; found < tags.length; index++) {
            if (isPending(index)) {
                tags[found++] = tag(index);
            }
        }
        Arrays.sort(tags);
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
        int strings = 0;
        for (int i = 0; i < batch.size(); i++) {
            strings += storedPayload(Keys.index(batch.tag(i))) instanceof String ? 1 : 0;
        }
        prefetchSink += strings;
    }

    /** Does the same for the records of any entries. */
    void prefetchRecords(Batch batch) {
        long stamps = 0;
        for (int i = 0; i < batch.size(); i++) {
            stamps += stamp(Keys.index(batch.tag(i)));
        }
        prefetchSink += (int) stamps;
    }

    OptionalLong deadlineOf(long id) {
        int index = find(id);
        return index == NONE ? OptionalLong.empty() : OptionalLong.of(deadline(index));
    }

    /** Visits every pending payload in index order. */
    void forEach(Consumer<? super T> action) {
        Objects.requireNonNull(action, "action");
        for (int index = 0, left = size(); left > 0; index++) {
            if (isPending(index)) {
                visit(index, action);
                left--;
            }
        }
    }

    /** Shows one payload to the action of a {@code forEach}, and throws if the action changed the queue. */
    void visit(int index, Consumer<? super T> action) {
        long sequenceBefore = nextSequence;
        int sizeBefore = size();
        action.accept(payload(index));
        if (nextSequence != sequenceBefore || size() != sizeBefore) {
            throw new ConcurrentModificationException("the action of forEach changed the queue");
        }
    }

    /** A large table makes room for its whole circle as it fills, and not later, in what should be a steady state. */
    private void makeIndicesReady() {
        if (held == limits.timers()) {
            throw new IllegalStateException("a queue holds at most " + limits.timers() + " timers");
        }
        boolean addressOrder = capacity() > limits.addressOrderAbove();
        int inUse = held + retired;
        int lastOfCircle = inUse + inUse / (addressOrder ? 8 : 32);
        makeRoomFor(free.advance(lastOfCircle));
        if (capacity() > KEPT) {
            makeRoomFor(lastOfCircle);
        }
        reuseBelow = addressOrder ? 0 : capacity();
        readyCount = free.takeInto(ready, limits.timers() - held);
        held += readyCount;
    }

    private void makeRoomFor(int index) {
        if (!holds(index)) {
            if (index >>> Keys.INDEX_BITS != 0) {
                throw new IllegalStateException("the queue has used up its ids");
            }
            free.reserve(index < PAGE_SIZE ? Math.max(Long.SIZE, 2 * index) : (index | (PAGE_SIZE - 1)) + 1);
            grow(index, firstStamp);
        }
    }

    private boolean isEmptyPage(int number) {
        return free.areFree(number << PAGE_SHIFT, (number + 1) << PAGE_SHIFT);
    }

    /**
     * Gives up the highest empty pages that start at or above both an index and the initial capacity. The stack is emptied,
     * and takes none of their indices from now on, since it would keep their pages.
     */
    private void giveUpPages(int from, int most) {
        int lowest = Math.max(from, initialCapacity);
        reuseBelow = Math.min(reuseBelow, lowest);
        for (; readyCount > 0; held--) {
            free.put(ready[--readyCount]);
        }
        for (int number = (capacity() - 1) >>> PAGE_SHIFT, left = most;
                left > 0 && number << PAGE_SHIFT >= lowest;
                number--) {
            if (holds(number << PAGE_SHIFT) && isEmptyPage(number)) {
                giveUp(number, GENERATION);
                left--;
            }
        }
    }
}
