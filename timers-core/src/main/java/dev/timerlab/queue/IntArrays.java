package dev.timerlab.queue;

import java.util.Arrays;

/** Helpers for nodes that are laid out in one array of ints, so that a key shares a cache line with its links. */
final class IntArrays {
    private IntArrays() {}

    /** Returns a copy of at least this length, and at least a quarter longer so that the cost is amortized. */
    static int[] grow(int[] array, int length) {
        return Arrays.copyOf(array, Math.max(length, array.length + array.length / 4));
    }

    static long getLong(int[] array, int at) {
        return (long) array[at + 1] << Integer.SIZE | Integer.toUnsignedLong(array[at]);
    }

    static void setLong(int[] array, int at, long value) {
        array[at] = (int) value;
        array[at + 1] = (int) (value >> Integer.SIZE);
    }
}
