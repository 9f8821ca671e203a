package dev.timerlab.queue;

import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The timers of one queue, each at a small integer index: ids, deadlines and payloads, with no ordering.
 *
 * <p>A timer is a record of three longs: its deadline; its sequence number, which breaks ties and is negative once the
 * timer has ended; and its generation beside a link, an int that belongs to the queue. An id is the generation and the
 * index. The generation goes up when a timer ends, so its id never matches again, and an index whose generation would
 * wrap is retired.
 *
 * <p>Records live in pages, so that growing copies no more than one page.
 *
 * <p>A small table reuses the index freed last, whose record is in cache. A large one hands out indices in address
 * order, by a cursor that circles the first {@code 1.25 * size} of them: each payload store dirties a card for the
 * collector to scan, and in address order dozens of stores share one card.
 */
final class TimerTable<T> {
    /** No index, and the link of a record that has never been given one. */
    static final int NONE = -1;

    /** The most timers that may be pending at once. */
    static final int MAX_TIMERS = 100_000_000;

    private static final int PAGE_SHIFT = 13;
    private static final int PAGE_SIZE = 1 << PAGE_SHIFT;
    private static final int WORD_SHIFT = 6;

    /** Up to this size, the payloads have so few cards that they stay dirty at no cost. */
    static final int SMALL = 1 << 17;

    private static final int RECORD = 3;
    private static final int DEADLINE = 0;
    private static final int SEQUENCE = 1;
    private static final int TAG = 2;

    private static final long ONE_GENERATION = 1L << 32;
    private static final long LINK_MASK = ONE_GENERATION - 1;

    private final int limit;
    private final long firstTag;

    private long[][] records = {new long[0]};
    private @Nullable Object[][] payloads = {new Object[0]};
    // The first pages again, so that a table with no others has nothing to look up.
    private long[] firstRecords = records[0];
    private @Nullable Object[] firstPayloads = payloads[0];

    /** A bit for each index, set if it is free. */
    private long[] free = new long[1];
    /** The word of {@link #free} that indices are being taken from. */
    private int cursor;

    /** The top of a stack of free indices that are not in {@link #free}, linked through their sequence numbers. */
    private int lastFreed = NONE;

    private int capacity;
    private int size;
    private int retired;
    private long nextSequence;

    @SuppressWarnings("unused") // Written so that the compiler keeps the reads of prefetchPayloads.
    private int prefetchSink;

    TimerTable(int initialCapacity) {
        this(initialCapacity, MAX_TIMERS, 1);
    }

    /** Takes the limit and the first generation, which is not 0, so that tests can reach the end of both. */
    TimerTable(int initialCapacity, int limit, int firstGeneration) {
        if (initialCapacity < 0 || initialCapacity > limit) {
            throw new IllegalArgumentException(
                    "initial capacity must be between 0 and " + limit + ": " + initialCapacity);
        }
        this.limit = limit;
        this.firstTag = firstGeneration * ONE_GENERATION | LINK_MASK;
        do {
            grow();
        } while (capacity < initialCapacity);
    }

    int size() {
        return size;
    }

    /** Every index is below this. It only grows, and only in {@link #claim}. */
    int capacity() {
        return capacity;
    }

    /** Takes a free index, for {@link #stamp} and then {@link #start}. Its record has its last deadline and link. */
    int claim(T payload) {
        Objects.requireNonNull(payload, "payload");
        int index = lastFreed;
        if (index == NONE) {
            index = takeInAddressOrder();
        } else {
            lastFreed = (int) sequence(index);
        }
        size++;
        return index;
    }

    /** Gives a claimed index its payload, and returns its id. The store's barrier is best left until last. */
    long start(int index, T payload) {
        long id = id(index);
        payloadPage(index)[index & (PAGE_SIZE - 1)] = payload;
        return id;
    }

    /** Ends a pending timer. The record keeps its deadline and link, and its sequence number turns negative. */
    void release(int index) {
        long[] page = page(index);
        int at = offset(index);
        long tag = page[at + TAG] + ONE_GENERATION;
        page[at + TAG] = tag;
        page[at + SEQUENCE] = Long.MIN_VALUE | lastFreed;
        if (tag >>> 32 == 0) {
            retired++;
        } else if (size <= SMALL) {
            lastFreed = index;
        } else {
            free[index >>> WORD_SHIFT] |= 1L << index;
        }
        size--;
        payloadPage(index)[index & (PAGE_SIZE - 1)] = null;
    }

    /** Ends a pending timer and returns its payload. */
    T take(int index) {
        T payload = payload(index);
        release(index);
        return payload;
    }

    /** Ends every timer and resets every link. */
    void clear() {
        for (int index = 0; index < capacity; index++) {
            if (isPending(index)) {
                release(index);
            }
            setLink(index, NONE);
        }
    }

    long id(int index) {
        return (page(index)[offset(index) + TAG] & ~LINK_MASK) | index;
    }

    /** Returns the index of the pending timer with this id, or {@link #NONE}. */
    int find(long id) {
        int index = (int) id;
        if (index < 0 || index >= capacity) {
            return NONE;
        }
        return (page(index)[offset(index) + TAG] ^ id) >>> 32 == 0 && isPending(index) ? index : NONE;
    }

    boolean isPending(int index) {
        return sequence(index) >= 0;
    }

    /** Sets the deadline, with a sequence number above every other, which it returns. */
    long stamp(int index, long deadline) {
        long sequence = nextSequence++;
        long[] page = page(index);
        page[offset(index) + DEADLINE] = deadline;
        page[offset(index) + SEQUENCE] = sequence;
        return sequence;
    }

    long deadline(int index) {
        return page(index)[offset(index) + DEADLINE];
    }

    long sequence(int index) {
        return page(index)[offset(index) + SEQUENCE];
    }

    int link(int index) {
        return (int) page(index)[offset(index) + TAG];
    }

    void setLink(int index, int link) {
        long[] page = page(index);
        int at = offset(index) + TAG;
        page[at] = (page[at] & ~LINK_MASK) | (link & LINK_MASK);
    }

    /** Returns the payload of a pending timer. */
    @SuppressWarnings("unchecked") // Only start stores payloads.
    T payload(int index) {
        return (T) Objects.requireNonNull(payloadPage(index)[index & (PAGE_SIZE - 1)]);
    }

    /** Reads the headers of pending timers' payloads in one tight loop, so that their cache misses overlap. */
    void prefetchPayloads(int[] indices, int count) {
        int strings = 0;
        for (int i = 0; i < count; i++) {
            strings += payload(indices[i]) instanceof String ? 1 : 0;
        }
        prefetchSink += strings;
    }

    OptionalLong deadlineOf(long id) {
        int index = find(id);
        return index == NONE ? OptionalLong.empty() : OptionalLong.of(deadline(index));
    }

    /** Visits every pending payload in index order. */
    void forEach(Consumer<? super T> action) {
        Objects.requireNonNull(action, "action");
        for (int index = 0, left = size; left > 0; index++) {
            if (isPending(index)) {
                visit(index, action);
                left--;
            }
        }
    }

    /** Shows one payload to the action of a {@code forEach}, and throws if the action changed the queue. */
    void visit(int index, Consumer<? super T> action) {
        long sequenceBefore = nextSequence;
        int sizeBefore = size;
        action.accept(payload(index));
        if (nextSequence != sequenceBefore || size != sizeBefore) {
            throw new ConcurrentModificationException("the action of forEach changed the queue");
        }
    }

    private long[] page(int index) {
        return capacity <= PAGE_SIZE ? firstRecords : records[index >>> PAGE_SHIFT];
    }

    private @Nullable Object[] payloadPage(int index) {
        return capacity <= PAGE_SIZE ? firstPayloads : payloads[index >>> PAGE_SHIFT];
    }

    private static int offset(int index) {
        return (index & (PAGE_SIZE - 1)) * RECORD;
    }

    private int takeInAddressOrder() {
        if (size == limit) {
            throw new IllegalStateException("a queue holds at most " + limit + " timers");
        }
        if (free[cursor] == 0) {
            advanceCursor();
        }
        long word = free[cursor];
        free[cursor] = word & (word - 1);
        return cursor << WORD_SHIFT | Long.numberOfTrailingZeros(word);
    }

    /**
     * Moves to the next word with a free index. One exists, since the circle is larger than what is in use. A large table
     * makes room for its whole circle as it fills, and not later, in what should be a steady state.
     */
    private void advanceCursor() {
        int inUse = size + retired;
        int lastWord = (inUse + (inUse >>> 2)) >>> WORD_SHIFT;
        do {
            int next = cursor < lastWord ? cursor + 1 : 0;
            if ((size > SMALL ? lastWord : next) << WORD_SHIFT >= capacity) {
                grow();
            }
            cursor = next;
        } while (free[cursor] == 0);
    }

    /** Doubles the first page until it is whole, then adds a page at a time. */
    private void grow() {
        int number = capacity >>> PAGE_SHIFT;
        int kept = capacity & (PAGE_SIZE - 1);
        int length = number > 0 ? PAGE_SIZE : Math.max(Long.SIZE, 2 * kept);
        int grown = capacity - kept + length;
        if (number == records.length) {
            payloads = Arrays.copyOf(payloads, 2 * number);
            records = Arrays.copyOf(records, 2 * number);
        }
        if (grown >>> WORD_SHIFT > free.length) {
            free = Arrays.copyOf(free, 2 * free.length);
        }
        // Both pages are allocated before either is put to use, in case the second allocation fails.
        long[] recordPage = number > 0 ? new long[length * RECORD] : Arrays.copyOf(records[0], length * RECORD);
        payloads[number] = number > 0 ? new Object[length] : Arrays.copyOf(payloads[0], length);
        records[number] = recordPage;
        firstRecords = records[0];
        firstPayloads = payloads[0];
        for (int at = kept * RECORD; at < length * RECORD; at += RECORD) {
            records[number][at + SEQUENCE] = NONE;
            records[number][at + TAG] = firstTag;
        }
        Arrays.fill(free, capacity >>> WORD_SHIFT, grown >>> WORD_SHIFT, -1L);
        capacity = grown;
    }
}
