package dev.timerlab.queue;

import java.util.Arrays;

/**
 * The free indices of a {@link TimerTable}, in a bitmap. They are handed out in address order, by a cursor that circles a
 * range a little larger than the number in use. The circle shrinks with the table, so the pages beyond it get no more timers.
 */
final class FreeIndices {
    private static final int WORD_SHIFT = 6;

    /** A bit for each index, set if it is taken. */
    private long[] taken = new long[1];
    /** The word of {@link #taken} that indices were last taken from. */
    private int cursor;

    /** Moves to the next word of the circle that has a free index, and returns its first. The circle must not be full. */
    int advance(int lastOfCircle) {
        int last = lastOfCircle >>> WORD_SHIFT;
        do {
            cursor = cursor < last ? cursor + 1 : 0;
        } while (cursor < taken.length && taken[cursor] == -1);
        return cursor << WORD_SHIFT;
    }

    /** Takes up to some free indices of the current word onto an empty stack, the lowest on top, and returns how many. */
    int takeInto(int[] stack, int most) {
        long word = taken[cursor];
        int count = Math.min(most, Long.bitCount(~word));
        for (int at = count - 1; at >= 0; at--) {
            stack[at] = cursor << WORD_SHIFT | Long.numberOfTrailingZeros(~word);
            word |= word + 1;
        }
        taken[cursor] = word;
        return count;
    }

    void put(int index) {
        taken[index >>> WORD_SHIFT] &= ~(1L << index);
    }

    /** Makes room for the indices below a multiple of 64. */
    void reserve(int end) {
        if (end >>> WORD_SHIFT > taken.length) {
            taken = Arrays.copyOf(taken, Math.max(end >>> WORD_SHIFT, 2 * taken.length));
        }
    }

    /** Counts the taken indices between two multiples of 64. */
    int countTaken(int from, int to) {
        int count = 0;
        for (int word = from >>> WORD_SHIFT; word < to >>> WORD_SHIFT; word++) {
            count += Long.bitCount(taken[word]);
        }
        return count;
    }
}
