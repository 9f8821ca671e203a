package dev.timerlab.queue;

import java.util.Arrays;

/** Scratch space for the entries that {@link RadixWheel} is moving, with their keys beside them. */
final class Batch {
    int[] indices = {};
    long[] deadlines = {};
    long[] sequences = {};
    int size;

    /** Makes room for this many more entries. */
    void reserve(int more) {
        if (size + more > indices.length) {
            int length = 2 * Integer.highestOneBit(size + more);
            indices = Arrays.copyOf(indices, length);
            deadlines = new long[length];
            sequences = new long[length];
        }
    }

    /**
     * Reads the keys of the entries, and drops those of cancelled timers. The first loop has no branch that depends on
     * a record, so its cache misses overlap.
     */
    void loadKeys(TimerTable<?> table) {
        for (int i = 0; i < size; i++) {
            deadlines[i] = table.deadline(indices[i]);
            sequences[i] = table.sequenceIfPending(indices[i]);
        }
    }

    void copy(int from, int to) {
        indices[to] = indices[from];
        deadlines[to] = deadlines[from];
        sequences[to] = sequences[from];
    }
}
