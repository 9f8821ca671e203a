package dev.timerlab.queue;

import java.util.Arrays;

/**
 * The earliest entries of a {@link RadixWheel}, sorted in a ring.
 *
 * <p>An entry is inserted from the nearer end, by shifting others. That is quick only while the ring is short, so once it
 * has grown by a margin since it was loaded, it takes only entries that go at one of its ends.
 */
final class Front {
    /** Below this size it is not worth choosing an end. */
    private static final int SHORT = 16;

    private final int margin;
    private final int most;

    /** Deadlines and tags, in turn. The length is a power of two, and positions are taken modulo the length. */
    private long[] ring = new long[2 * SHORT];

    private int[] bins = {};
    private int head;
    private int end;
    /** The size up to which an entry may go anywhere. */
    private int shortSize;

    Front(int margin, int most) {
        this.margin = margin;
        this.most = most;
        shortSize = margin;
    }

    boolean isEmpty() {
        return head == end;
    }

    int size() {
        return (end - head) >>> 1;
    }

    long deadline(int nth) {
        return ring[(head + 2 * nth) & (ring.length - 1)];
    }

    long tag(int nth) {
        return ring[(head + 2 * nth + 1) & (ring.length - 1)];
    }

    void removeFirst() {
        head += 2;
    }

    void clear() {
        head = 0;
        end = 0;
        shortSize = margin;
    }

    /** Inserts an entry, or returns false if that would be slow or the ring is full. */
    boolean offer(long deadline, long tag) {
        int size = size();
        if (size < SHORT && size < shortSize) {
            insertFromEnd(deadline, tag);
            return true;
        }
        boolean last = follows(size - 1, deadline, tag);
        if (size >= shortSize && (size >= most || (!last && follows(0, deadline, tag)))) {
            return false;
        }
        if (2 * size == ring.length) {
            grow(size + 1);
        }
        if (last || deadline >= deadline(size >>> 1)) {
            insertFromEnd(deadline, tag);
        } else {
            insertFromHead(deadline, tag);
        }
        return true;
    }

    /** Sorts a batch, which is not empty, into the empty ring. */
    void load(Batch batch) {
        int count = batch.size();
        clear();
        shortSize = count + margin;
        if (2 * count > ring.length) {
            grow(count);
        }
        long lowest = batch.deadline(0);
        long highest = lowest;
        for (int i = 1; i < count; i++) {
            lowest = Math.min(lowest, batch.deadline(i));
            highest = Math.max(highest, batch.deadline(i));
        }
        distribute(batch, lowest, highest - lowest);
        long[] keys = ring;
        end = 2;
        while (end < 2 * count) {
            if (keys[end - 2] < keys[end]) {
                end += 2;
            } else {
                insertFromEnd(keys[end], keys[end + 1]);
            }
        }
    }

    /** Counting-sorts by the leading bits of the deadlines, with about one bin per entry. */
    private void distribute(Batch batch, long lowest, long range) {
        int count = batch.size();
        int binCount = 2 * Integer.highestOneBit(count);
        if (binCount > bins.length) {
            bins = new int[binCount];
        }
        int[] starts = bins;
        long[] keys = ring;
        int shift = Math.max(0, Long.numberOfLeadingZeros(binCount - 1) - Long.numberOfLeadingZeros(range));
        int lastBin = (int) (range >>> shift);
        Arrays.fill(starts, 0, lastBin + 1, 0);
        for (int i = 0; i < count; i++) {
            starts[(int) ((batch.deadline(i) - lowest) >>> shift)] += 2;
        }
        for (int bin = 0, at = 0; bin <= lastBin; bin++) {
            int length = starts[bin];
            starts[bin] = at;
            at += length;
        }
        for (int i = 0; i < count; i++) {
            int bin = (int) ((batch.deadline(i) - lowest) >>> shift);
            int at = starts[bin];
            starts[bin] = at + 2;
            keys[at] = batch.deadline(i);
            keys[at + 1] = batch.tag(i);
        }
    }

    private boolean follows(int nth, long deadline, long tag) {
        return Keys.precedes(deadline(nth), tag(nth), deadline, tag);
    }

    private void insertFromEnd(long deadline, long tag) {
        long[] keys = ring;
        int mask = keys.length - 1;
        int at = end;
        for (; at != head && Keys.precedes(deadline, tag, keys[(at - 2) & mask], keys[(at - 1) & mask]); at -= 2) {
            keys[at & mask] = keys[(at - 2) & mask];
            keys[(at + 1) & mask] = keys[(at - 1) & mask];
        }
        keys[at & mask] = deadline;
        keys[(at + 1) & mask] = tag;
        end += 2;
    }

    /** The ring must hold a later entry, at which the shifting stops. */
    private void insertFromHead(long deadline, long tag) {
        long[] keys = ring;
        int mask = keys.length - 1;
        int at = head;
        for (; Keys.precedes(keys[at & mask], keys[(at + 1) & mask], deadline, tag); at += 2) {
            keys[(at - 2) & mask] = keys[at & mask];
            keys[(at - 1) & mask] = keys[(at + 1) & mask];
        }
        keys[(at - 2) & mask] = deadline;
        keys[(at - 1) & mask] = tag;
        head -= 2;
    }

    private void grow(int entries) {
        long[] longer = new long[4 * Integer.highestOneBit(entries - 1)];
        for (int at = head; at != end; at++) {
            longer[at & (longer.length - 1)] = ring[at & (ring.length - 1)];
        }
        ring = longer;
    }
}
