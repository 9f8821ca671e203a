package dev.timerlab.queue;

/** Helpers for nodes that are laid out in one array of ints, so that a key shares a cache line with its links. */
final class IntArrays {
    private IntArrays() {}

    static long getLong(int[] array, int at) {
        return (long) array[at + 1] << Integer.SIZE | Integer.toUnsignedLong(array[at]);
    }

    static void setLong(int[] array, int at, long value) {
        array[at] = (int) value;
        array[at + 1] = (int) (value >> Integer.SIZE);
    }
}
