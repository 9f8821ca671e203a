package dev.timerlab.queue;

import java.util.Arrays;

/**
 * An implicit heap of two or four children a node, which knows each timer's position and so can remove or move any.
 *
 * <p>Deadlines are stored by position, so siblings are compared within a cache line, and a record is read only to break
 * a tie. Every position from {@link #count} on holds the maximum deadline: a node with one child can be treated as
 * having them all.
 */
abstract class IndexedHeap<T> extends ClassicQueue<T> {
    /** The positions beyond the last entry that the search for an earliest child may read. */
    private static final int PADDING = 3;

    /** A node has two to the power of this many children: 1 or 2. */
    final int arityBits;

    long[] deadlines = {};
    int[] indices = {};
    /** For each timer's index, its position in the heap. */
    int[] positions = {};

    int count;

    IndexedHeap(int initialCapacity, int arityBits) {
        super(initialCapacity);
        this.arityBits = arityBits;
        reserve();
    }

    @Override
    public long nextPollTime() {
        return deadlines[0];
    }

    @Override
    protected final void insert(int index, long deadline) {
        rise(count++, index, deadline);
    }

    @Override
    protected final void move(int index, long deadline) {
        boolean earlier = deadline < deadlineAt(index);
        setDeadline(index, deadline);
        if (earlier) {
            rise(positions[index], index, deadline);
        } else {
            sink(positions[index], index, deadline);
        }
    }

    @Override
    protected final void remove(int index) {
        fill(positions[index]);
    }

    @Override
    protected final int first(long now) {
        return deadlines[0] > now || count == 0 ? NONE : indices[0];
    }

    @Override
    protected final void removeAll() {
        Arrays.fill(deadlines, 0, count, Long.MAX_VALUE);
        count = 0;
    }

    /**
     * Closes a hole with the last entry. That entry most likely belongs near the bottom, so the hole is first walked
     * down to a leaf without comparing against it (Floyd's variant).
     */
    private void fill(int position) {
        int last = --count;
        long deadline = deadlines[last];
        deadlines[last] = Long.MAX_VALUE;
        if (position == last) {
            return;
        }
        int hole = position;
        while (firstChild(hole) < last) {
            hole = shift(earliestChild(hole), hole);
        }
        rise(hole, indices[last], deadline);
    }

    private void rise(int from, int index, long deadline) {
        int hole = from;
        while (hole > 0 && !precedes(parent(hole), index, deadline)) {
            hole = shift(parent(hole), hole);
        }
        put(hole, index, deadline);
    }

    private void sink(int from, int index, long deadline) {
        int hole = from;
        while (firstChild(hole) < count) {
            int child = earliestChild(hole);
            if (!precedes(child, index, deadline)) {
                break;
            }
            hole = shift(child, hole);
        }
        put(hole, index, deadline);
    }

    private int earliestChild(int position) {
        int first = firstChild(position);
        int best = earlier(first, first + 1);
        return arityBits == 1 ? best : earlier(best, earlier(first + 2, first + 3));
    }

    /** Picks between two siblings, of which only the right one, or both, may be vacant. */
    private int earlier(int left, int right) {
        long leftDeadline = deadlines[left];
        long rightDeadline = deadlines[right];
        if (leftDeadline == rightDeadline) {
            return right < count && precedes(right, indices[left], leftDeadline) ? right : left;
        }
        return rightDeadline < leftDeadline ? right : left;
    }

    /** Tells whether the entry at a position fires before a timer. */
    private boolean precedes(int position, int index, long deadline) {
        long own = deadlines[position];
        return own == deadline ? table.tag(indices[position]) < table.tag(index) : own < deadline;
    }

    /** Moves an entry into the hole, and returns where the hole is now. */
    private int shift(int position, int hole) {
        put(hole, indices[position], deadlines[position]);
        return position;
    }

    private void put(int position, int index, long deadline) {
        deadlines[position] = deadline;
        indices[position] = index;
        positions[index] = position;
    }

    private int parent(int position) {
        return (position - 1) >> arityBits;
    }

    private int firstChild(int position) {
        return (position << arityBits) + 1;
    }

    @Override
    protected final void resize(int length) {
        int[] newPositions = Arrays.copyOf(positions, length);
        int[] newIndices = Arrays.copyOf(indices, length);
        deadlines = Arrays.copyOf(deadlines, length + PADDING);
        positions = newPositions;
        indices = newIndices;
        Arrays.fill(deadlines, count, deadlines.length, Long.MAX_VALUE);
    }
}
