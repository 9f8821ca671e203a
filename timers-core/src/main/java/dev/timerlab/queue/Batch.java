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
        keys[2 * nth + 1] = tag;
        keys[2 * nth] = deadline;
    }

    void add(long deadline, long tag) {
        if (2 * size == keys.length) {
            reserve(1);
        }
        set(size++, deadline, tag);
    }

    /** Appends the first entries of an array that is laid out like the batch. */
    void addAll(long[] entries, int count) {
        reserve(count);
        System.arraycopy(entries, 0, keys, 2 * size, 2 * count);
        size += count;
    }

    void truncate(int kept) {
        size = kept;
    }

    /** Returns the array that holds the entries, which is good until more are added. */
    long[] keys() {
        return keys;
    }

    private void reserve(int more) {
        if (2 * (size + more) > keys.length) {
            keys = Arrays.copyOf(keys, 2 * (size + more + size / 2));
        }
    }
}
