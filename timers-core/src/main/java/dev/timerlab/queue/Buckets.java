package dev.timerlab.queue;

import java.util.Arrays;

/**
 * The leaves of a {@link WheelTree}: unsorted bags of timer indices, each a chain of pooled chunks.
 *
 * <p>A chunk is one cache line's worth of ints: a header, then entries. A bucket is named by its end, the position
 * after its last entry, so that appending is one store. The empty bucket is 0.
 */
final class Buckets {
    private static final int CHUNK = 16;
    /** Header: the end of the bucket before this chunk was added or, in a spare chunk, the next spare. */
    private static final int PREVIOUS = 0;
    /** Header: the entries in the chunks before this one. */
    private static final int COUNT_BEFORE = 1;
    /** Header: the address of the slot that holds the bucket. */
    private static final int HOLDER = 2;

    private static final int HEADER = 3;

    private static final int PAGE_SHIFT = 15;
    private static final int PAGE_SIZE = 1 << PAGE_SHIFT;

    private int[][] pages = {{}};
    private int capacity;
    /** Where the chunks that have never been used begin. */
    private int unused;

    private int spare = TimerTable.NONE;

    /** Tells whether appending needs {@link #extend} first. */
    static boolean isFull(int end) {
        return (end & (CHUNK - 1)) == 0;
    }

    int get(int position) {
        return pages[position >>> PAGE_SHIFT][position & (PAGE_SIZE - 1)];
    }

    void set(int position, int value) {
        pages[position >>> PAGE_SHIFT][position & (PAGE_SIZE - 1)] = value;
    }

    int count(int end) {
        if (end == Wheel.EMPTY) {
            return 0;
        }
        int chunk = chunkOf(end - 1);
        return get(chunk + COUNT_BEFORE) + end - chunk - HEADER;
    }

    /** Returns the address of the slot whose bucket has the entry at this position. */
    int holder(int position) {
        return get(chunkOf(position) + HOLDER);
    }

    /** Adds a chunk to a full bucket of {@code count} entries, and returns the position for its next entry. */
    int extend(int end, int count, int holder) {
        int chunk = spare;
        if (chunk != TimerTable.NONE) {
            spare = get(chunk + PREVIOUS);
        } else {
            if (unused == capacity) {
                grow();
            }
            chunk = unused;
            unused += CHUNK;
        }
        set(chunk + PREVIOUS, end);
        set(chunk + COUNT_BEFORE, count);
        set(chunk + HOLDER, holder);
        return chunk + HEADER;
    }

    /** Returns what a bucket's end would be without its last entry. */
    int withoutLast(int end) {
        int chunk = chunkOf(end - 1);
        return end - 1 > chunk + HEADER ? end - 1 : get(chunk + PREVIOUS);
    }

    /** Drops a bucket's last entry, and returns its new end. */
    int removeLast(int end) {
        int shorter = withoutLast(end);
        return isFull(shorter) ? release(chunkOf(end - 1)) : shorter;
    }

    /** Appends a bucket's entries to a batch, oldest first, releases its chunks, and returns their number. */
    int drain(int bucket, Batch batch) {
        int count = count(bucket);
        batch.reserve(count);
        batch.size += count;
        int to = batch.size;
        for (int end = bucket; end != Wheel.EMPTY; ) {
            int chunk = chunkOf(end - 1);
            for (int position = end - 1; position >= chunk + HEADER; position--) {
                batch.indices[--to] = get(position);
            }
            end = release(chunk);
        }
        return count;
    }

    void clear() {
        unused = 0;
        spare = TimerTable.NONE;
    }

    private static int chunkOf(int position) {
        return position & -CHUNK;
    }

    /** Makes a bucket's last chunk spare, and returns the end of what is left. */
    private int release(int chunk) {
        int previous = get(chunk + PREVIOUS);
        set(chunk + PREVIOUS, spare);
        spare = chunk;
        return previous;
    }

    /** Doubles the first page until it is whole, then adds a page at a time. */
    private void grow() {
        int number = capacity >>> PAGE_SHIFT;
        if (number == 0) {
            pages[0] = Arrays.copyOf(pages[0], Math.max(CHUNK * CHUNK, 2 * capacity));
            capacity = pages[0].length;
            return;
        }
        if (number == pages.length) {
            pages = Arrays.copyOf(pages, 2 * number);
        }
        pages[number] = new int[PAGE_SIZE];
        capacity += PAGE_SIZE;
    }
}
