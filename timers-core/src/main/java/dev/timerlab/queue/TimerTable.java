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
 * <p>A timer is a record of three longs: its deadline; its sequence number, which breaks ties; and its generation
 * beside a link, an int that belongs to the queue. The generation is odd while the timer is pending and goes up at
 * both ends of its life. An id is the generation and the index, so it never matches again. An index whose generation
 * would wrap is retired.
 *
 * <p>Records live in pages, so that growing copies no more than one page. Free indices are handed out in address
 * order, by a cursor that circles the first {@code 1.25 * size} of them. A payload store dirties a card that G1 then
 * has to scan, and in address order dozens of stores share one card.
 */
final class TimerTable<T> {
    /** No index, and the link of a record that has never been given one. */
    static final int NONE = -1;

    /** The most timers that may be pending at once. */
    static final int MAX_TIMERS = 100_000_000;

    private static final int PAGE_SHIFT = 13;
    private static final int PAGE_SIZE = 1 << PAGE_SHIFT;
    private static final int WORD_SHIFT = 6;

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
    /** A bit for each index, set if it is free. */
    private long[] free = new long[1];
    /** The word of {@link #free} that indices are being taken from. */
    private int cursor;

    private int capacity;
    private int size;
    private int retired;
    private long nextSequence;

    @SuppressWarnings("unused") // Written so that the compiler keeps the reads of prefetchPayloads.
    private int prefetchSink;

    TimerTable(int initialCapacity) {
        this(initialCapacity, MAX_TIMERS, 0);
    }

    /** Takes the limit and the first generation, which is even, so that tests can reach the end of both. */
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

    /** Every index is below this. It only grows, and only in {@link #add}. */
    int capacity() {
        return capacity;
    }

    /** Starts a timer and returns its index. The record keeps its last deadline and link until they are set. */
    int add(T payload) {
        Objects.requireNonNull(payload, "payload");
        if (size == limit) {
            throw new IllegalStateException("a queue holds at most " + limit + " timers");
        }
        if (free[cursor] == 0) {
            advanceCursor();
        }
        long word = free[cursor];
        free[cursor] = word & (word - 1);
        int index = cursor << WORD_SHIFT | Long.numberOfTrailingZeros(word);
        size++;
        payloads[index >>> PAGE_SHIFT][index & (PAGE_SIZE - 1)] = payload;
        page(index)[offset(index) + TAG] += ONE_GENERATION;
        return index;
    }

    /** Ends a pending timer. The record keeps its deadline, sequence number and link. */
    void release(int index) {
        payloads[index >>> PAGE_SHIFT][index & (PAGE_SIZE - 1)] = null;
        size--;
        long tag = page(index)[offset(index) + TAG] + ONE_GENERATION;
        page(index)[offset(index) + TAG] = tag;
        if (tag >>> 32 == 0) {
            retired++;
        } else {
            free[index >>> WORD_SHIFT] |= 1L << index;
        }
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
        boolean plausible = index >= 0 && index < capacity && (id & ONE_GENERATION) != 0;
        return plausible && id(index) == id ? index : NONE;
    }

    boolean isPending(int index) {
        return (page(index)[offset(index) + TAG] & ONE_GENERATION) != 0;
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

    /** Returns the sequence number, or -1 if the timer has ended, without a branch. */
    long sequenceIfPending(int index) {
        return sequence(index) | ((page(index)[offset(index) + TAG] >>> 32 & 1) - 1);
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
    @SuppressWarnings("unchecked") // Only add stores payloads.
    T payload(int index) {
        return (T) Objects.requireNonNull(payloads[index >>> PAGE_SHIFT][index & (PAGE_SIZE - 1)]);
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
        return records[index >>> PAGE_SHIFT];
    }

    private static int offset(int index) {
        return (index & (PAGE_SIZE - 1)) * RECORD;
    }

    /** Moves to the next word with a free index. One exists, since the circle is larger than what is in use. */
    private void advanceCursor() {
        int inUse = size + retired;
        int lastWord = (inUse + (inUse >>> 2)) >>> WORD_SHIFT;
        do {
            int next = cursor < lastWord ? cursor + 1 : 0;
            if (next << WORD_SHIFT == capacity) {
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
        payloads[number] = number > 0 ? new Object[length] : Arrays.copyOf(payloads[0], length);
        records[number] = number > 0 ? new long[length * RECORD] : Arrays.copyOf(records[0], length * RECORD);
        for (int index = capacity; index < grown; index++) {
            page(index)[offset(index) + TAG] = firstTag;
        }
        Arrays.fill(free, capacity >>> WORD_SHIFT, grown >>> WORD_SHIFT, -1L);
        capacity = grown;
    }
}
