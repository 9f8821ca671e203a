package dev.timerlab.queue;

import java.util.Arrays;

/** Entries on their way from one place in a {@link RadixWheel} to another, side by side in one array. */
final class Batch {
    /** Deadlines and tags, in turn. */
    private long[] keys = {};

    private int size;

    int size() {
        return size;
    }

    long deadline(int nth) {
        return keys[2 * nth];
    }

    long tag(int nth) {
        return keys[2 * nth + 1];
    }

    void set(int nth, long deadline, long tag) {
        keys[2 * nth] = deadline;
        keys[2 * nth + 1] = tag;
    }

    /** Appends the first entries of an array that is laid out like the batch. */
    void addAll(long[] entries, int count) {
        if (2 * (size + count) > keys.length) {
            keys = Arrays.copyOf(keys, 2 * (size + count) + size / 2);
        }
        System.arraycopy(entries, 0, keys, 2 * size, 2 * count);
        size += count;
    }

    void truncate(int kept) {
        size = kept;
    }
}
