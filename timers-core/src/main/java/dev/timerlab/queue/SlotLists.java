package dev.timerlab.queue;

import static dev.timerlab.queue.TimerTable.NONE;

import java.util.Arrays;

/**
 * The slots of a {@link CoarseWheel}: a doubly linked ring of timer indices for each, one more for the timers that are
 * ready to be examined, and a two-level bitmap that finds the next occupied slot without visiting the empty ones.
 *
 * <p>Rings run through one array. Its first nodes are the rings' heads, and the timers' nodes follow, so that a timer
 * can be unlinked, and a whole slot moved, in constant time and without knowing which slot it is in.
 */
final class SlotLists {
    private static final int WORD_SHIFT = 6;

    /** The number of slots, and the number of the ring of ready timers. */
    final int ready;

    /** For each node, the next and the previous. */
    private int[] links;
    /** A bit for each slot that is not empty. The ready ring's bit is never set. */
    private final long[] occupied;
    /** A bit for each word of {@link #occupied} that is not 0. */
    private final long[] summary;

    SlotLists(int slots) {
        ready = slots;
        links = new int[2 * nodeOf(0)];
        occupied = new long[(slots >>> WORD_SHIFT) + 1];
        summary = new long[(occupied.length >>> WORD_SHIFT) + 1];
        clear();
    }

    void resize(int capacity) {
        links = Arrays.copyOf(links, 2 * nodeOf(capacity));
    }

    void add(int slot, int index) {
        append(slot, nodeOf(index), nodeOf(index));
        occupied[slot >>> WORD_SHIFT] |= 1L << slot;
        summary[slot >>> (2 * WORD_SHIFT)] |= 1L << (slot >>> WORD_SHIFT);
    }

    void addReady(int index) {
        append(ready, nodeOf(index), nodeOf(index));
    }

    void remove(int index) {
        int before = previous(nodeOf(index));
        int after = next(nodeOf(index));
        join(before, after);
        if (before == after) {
            markEmpty(before);
        }
    }

    /** Moves all the timers of an occupied slot to the end of the ready ring. */
    void makeReady(int slot) {
        append(ready, next(slot), previous(slot));
        join(slot, slot);
        markEmpty(slot);
    }

    /** Returns the index of the first ready timer, or {@link TimerTable#NONE}. */
    int firstReady() {
        int node = next(ready);
        return node == ready ? NONE : indexOf(node);
    }

    /** Returns the first occupied slot at or after this one, or {@link TimerTable#NONE}. */
    int nextOccupied(int slot) {
        int word = slot >>> WORD_SHIFT;
        long bits = occupied[word] & (-1L << slot);
        if (bits == 0) {
            int group = (word + 1) >>> WORD_SHIFT;
            long words = summary[group] & (-1L << (word + 1));
            while (words == 0) {
                if (++group == summary.length) {
                    return NONE;
                }
                words = summary[group];
            }
            word = group << WORD_SHIFT | Long.numberOfTrailingZeros(words);
            bits = occupied[word];
        }
        return word << WORD_SHIFT | Long.numberOfTrailingZeros(bits);
    }

    /** Walks a slot's ring. */
    int count(int slot) {
        int count = 0;
        for (int node = next(slot); node != slot; node = next(node)) {
            count++;
        }
        return count;
    }

    void clear() {
        for (int head = 0; head <= ready; head++) {
            join(head, head);
        }
        Arrays.fill(occupied, 0);
        Arrays.fill(summary, 0);
    }

    int next(int node) {
        return links[2 * node];
    }

    int previous(int node) {
        return links[2 * node + 1];
    }

    int indexOf(int node) {
        return node - ready - 1;
    }

    private int nodeOf(int index) {
        return index + ready + 1;
    }

    private void append(int head, int first, int last) {
        join(previous(head), first);
        join(last, head);
    }

    private void join(int before, int after) {
        links[2 * before] = after;
        links[2 * after + 1] = before;
    }

    private void markEmpty(int slot) {
        int word = slot >>> WORD_SHIFT;
        occupied[word] &= ~(1L << slot);
        if (occupied[word] == 0) {
            summary[word >>> WORD_SHIFT] &= ~(1L << word);
        }
    }
}
