package dev.timerlab.queue;

import java.util.Arrays;

/**
 * The earliest entries of a {@link RadixWheel}, sorted in the middle of an array.
 *
 * <p>An entry is inserted from the nearer end, by shifting others. That is quick only while the front is short, so once it
 * has grown by a margin since it was loaded, it takes only entries that go at one of its ends.
 */
final class Front {
    private final int margin;
    private final int most;
    private final long tieMask;

    /** Deadlines and tags, in turn, from {@link #head} up to {@link #end}. */
    long[] keys = {};

    int head;
    int end;

    private int[] bins = {};
    /** The size up to which an entry may go anywhere. */
    private int shortSize;

    Front(int margin, int most, long tick) {
        this.margin = margin;
        this.most = most;
        tieMask = Keys.tieMask(tick);
        shortSize = margin;
    }

    boolean isEmpty() {
        return head == end;
    }

    int size() {
        return (end - head) >> 1;
    }

    long firstDeadline() {
        return keys[head];
    }

    long firstTag() {
        return keys[head + 1];
    }

    void removeFirst() {
        head += 2;
    }

    void clear() {
        end = head;
        shortSize = margin;
    }

    /** Inserts an entry, or returns false if that would be slow or the front is full. */
    boolean offer(long deadline, long tag) {
        int size = size();
        boolean last = size == 0 || Keys.precedes(keys[end - 2], keys[end - 1], deadline, tag);
        if (size >= shortSize
                && (size >= most || (!last && Keys.precedes(firstDeadline(), firstTag(), deadline, tag)))) {
            return false;
        }
        if (head == 0 || end == keys.length) {
            centre(size);
        }
        if (last) {
            put(end, deadline, tag);
            end += 2;
        } else if (deadline >= keys[head + (size & -2)]) {
            insertBefore(end, deadline, tag, -1);
            end += 2;
        } else {
            insertFromHead(deadline, tag);
        }
        return true;
    }

    /** Sorts a batch, which is not empty, into the empty front. */
    void load(Batch batch) {
        int count = batch.size();
        centre(count);
        shortSize = count + margin;
        end = head + 2 * count;
        if (Keys.areInOrder(batch.keys(), 2 * count, tieMask)) {
            System.arraycopy(batch.keys(), 0, keys, head, 2 * count);
            return;
        }
        distribute(batch.keys(), 2 * count);
        for (int at = head + 2; at < end; at += 2) {
            if (keys[at] <= keys[at - 2]) {
                insertBefore(at, keys[at], keys[at + 1], tieMask);
            }
        }
    }

    /** Counting-sorts entries into the front by the leading bits of their deadlines, with a few bins for each. */
    private void distribute(long[] entries, int length) {
        long lowest = entries[0];
        long highest = lowest;
        for (int at = 2; at < length; at += 2) {
            lowest = Math.min(lowest, entries[at]);
            highest = Math.max(highest, entries[at]);
        }
        int binCount = 2 * Integer.highestOneBit(length);
        if (binCount > bins.length) {
            bins = new int[binCount];
        }
        int[] starts = bins;
        int shift = Math.max(0, Long.numberOfLeadingZeros(binCount - 1) - Long.numberOfLeadingZeros(highest - lowest));
        int binsUsed = (int) ((highest - lowest) >>> shift) + 1;
        Arrays.fill(starts, 0, binsUsed, 0);
        for (int at = 0; at < length; at += 2) {
            starts[(int) ((entries[at] - lowest) >>> shift)] += 2;
        }
        for (int bin = 0, start = head; bin < binsUsed; bin++) {
            int inBin = starts[bin];
            starts[bin] = start;
            start += inBin;
        }
        for (int at = 0; at < length; at += 2) {
            int bin = (int) ((entries[at] - lowest) >>> shift);
            put(starts[bin], entries[at], entries[at + 1]);
            starts[bin] += 2;
        }
    }

    /** Inserts an entry among those before a vacant position, breaking ties by some bits of the tags. */
    private void insertBefore(int vacant, long deadline, long tag, long ties) {
        int at = vacant;
        while (at != head && Keys.precedes(deadline, tag & ties, keys[at - 2], keys[at - 1] & ties)) {
            put(at, keys[at - 2], keys[at - 1]);
            at -= 2;
        }
        put(at, deadline, tag);
    }

    /** The front must hold a later entry, at which the shifting stops. */
    private void insertFromHead(long deadline, long tag) {
        int at = head;
        head -= 2;
        while (Keys.precedes(keys[at], keys[at + 1], deadline, tag)) {
            put(at - 2, keys[at], keys[at + 1]);
            at += 2;
        }
        put(at - 2, deadline, tag);
    }

    private void put(int at, long deadline, long tag) {
        keys[at + 1] = tag;
        keys[at] = deadline;
    }

    /** Moves the entries so that a front of some size has room to grow at either end, and most at the later one. */
    private void centre(int size) {
        int length = 4 * size + 128;
        long[] centred = keys.length < length ? new long[length + length / 4 * 2] : keys;
        int start = (centred.length - 2 * size) / 8 * 2;
        System.arraycopy(keys, head, centred, start, end - head);
        end += start - head;
        head = start;
        // Even storing the same array again would cost a write barrier.
        if (centred != keys) {
            keys = centred;
        }
    }
}
