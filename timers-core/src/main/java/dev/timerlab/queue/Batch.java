package dev.timerlab.queue;

import java.util.Arrays;

/** Scratch space for the entries that a {@link RadixWheel} is moving, with their keys beside them. */
final class Batch {
    int[] indices = {};
    long[] deadlines = {};
    long[] sequences = {};
    int size;

    /** Makes room for this many more indices. Keys are not kept. */
    void reserve(int more) {
        if (size + more > indices.length) {
            int length = 2 * Integer.highestOneBit(size + more);
            deadlines = new long[length];
            sequences = new long[length];
            // Last, because its length is taken for that of all three, and an allocation may fail.
            indices = Arrays.copyOf(indices, length);
        }
    }

    /**
     * Reads each entry's current key, and returns their number. No branch depends on a record, so the cache misses
     * overlap. The batch is left empty, for the caller to add back the entries that it keeps as it goes through them.
     */
    int loadKeys(TimerTable<?> table) {
        int count = size;
        for (int i = 0; i < count; i++) {
            deadlines[i] = table.deadline(indices[i]);
            sequences[i] = table.sequence(indices[i]);
        }
        size = 0;
        return count;
    }

    void add(int index, long deadline, long sequence) {
        indices[size] = index;
        deadlines[size] = deadline;
        sequences[size++] = sequence;
    }
}
