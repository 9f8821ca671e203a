package dev.timerlab.queue;

import java.util.Arrays;

/** The earliest entries of a {@link RadixWheel}, sorted from latest to earliest so that removing the first is free. */
final class Front {
    private long[] deadlines = new long[Short.SIZE];
    private long[] sequences = new long[Short.SIZE];
    private int[] indices = new int[Short.SIZE];
    /** Scratch space for {@link #load}. */
    private int[] starts = {};

    private int size;

    static boolean precedes(long deadline, long sequence, long otherDeadline, long otherSequence) {
        return deadline < otherDeadline || (deadline == otherDeadline && sequence < otherSequence);
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    long firstDeadline() {
        return deadlines[size - 1];
    }

    long firstSequence() {
        return sequences[size - 1];
    }

    int firstIndex() {
        return indices[size - 1];
    }

    int removeFirst() {
        return indices[--size];
    }

    /** Tells whether some entry is later than this key. */
    boolean endsAfter(long deadline, long sequence) {
        return precedes(deadline, sequence, deadlines[0], sequences[0]) && size > 0;
    }

    void insert(int index, long deadline, long sequence) {
        reserve(size + 1);
        sink(size++, index, deadline, sequence);
    }

    void remove(int index) {
        int at = size - 1;
        while (indices[at] != index) {
            at--;
        }
        close(at, 1);
    }

    /** Moves the later half of the entries to the tree, and returns their number. */
    int spillLaterHalf(WheelTree tree) {
        int count = size / 2;
        for (int at = count - 1; at >= 0; at--) {
            tree.add(indices[at], deadlines[at], sequences[at]);
        }
        close(0, count);
        return count;
    }

    /**
     * Fills an empty front. A counting sort on the deadlines' top bits puts each entry near its place, and an insertion
     * sort finishes.
     */
    void load(Batch batch) {
        int count = batch.size;
        reserve(count);
        long earliest = Long.MAX_VALUE;
        long latest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            earliest = Math.min(earliest, batch.deadlines[i]);
            latest = Math.max(latest, batch.deadlines[i]);
        }
        int bins = 2 * Integer.highestOneBit(count);
        int shift = Math.max(0, Long.numberOfLeadingZeros(bins - 1) - Long.numberOfLeadingZeros(latest - earliest));
        if (starts.length < bins) {
            starts = new int[bins];
        }
        Arrays.fill(starts, 0, bins, 0);
        for (int i = 0; i < count; i++) {
            starts[(int) ((latest - batch.deadlines[i]) >>> shift)]++;
        }
        for (int bin = 1; bin < bins; bin++) {
            starts[bin] += starts[bin - 1];
        }
        for (int i = 0; i < count; i++) {
            int at = --starts[(int) ((latest - batch.deadlines[i]) >>> shift)];
            put(at, batch.indices[i], batch.deadlines[i], batch.sequences[i]);
        }
        for (int at = 1; at < count; at++) {
            sink(at, indices[at], deadlines[at], sequences[at]);
        }
        size = count;
    }

    void clear() {
        size = 0;
    }

    /** Puts an entry in its place among the first {@code end}, which are sorted. */
    private void sink(int end, int index, long deadline, long sequence) {
        int at = end;
        while (at > 0 && precedes(deadlines[at - 1], sequences[at - 1], deadline, sequence)) {
            put(at, indices[at - 1], deadlines[at - 1], sequences[at - 1]);
            at--;
        }
        put(at, index, deadline, sequence);
    }

    private void put(int at, int index, long deadline, long sequence) {
        indices[at] = index;
        deadlines[at] = deadline;
        sequences[at] = sequence;
    }

    private void close(int at, int count) {
        size -= count;
        System.arraycopy(indices, at + count, indices, at, size - at);
        System.arraycopy(deadlines, at + count, deadlines, at, size - at);
        System.arraycopy(sequences, at + count, sequences, at, size - at);
    }

    private void reserve(int count) {
        if (count > indices.length) {
            int length = 2 * Integer.highestOneBit(count);
            indices = Arrays.copyOf(indices, length);
            deadlines = Arrays.copyOf(deadlines, length);
            sequences = Arrays.copyOf(sequences, length);
        }
    }
}
