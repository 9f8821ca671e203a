package dev.timerlab.bench.harness.subject;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongHeapIndirectPriorityQueue;
import java.util.Arrays;

/**
 * fastutil's indirect binary heap. It orders the owners' numbers by an array of deadlines, so it holds no references
 * and pays for no write barrier.
 *
 * <p>An exact subject must fire equal deadlines in the order in which they were armed, but this heap compares a single
 * {@code long}. A comparator that broke ties would slow every operation. Instead, when the earliest deadline turns out
 * to be shared, all timers that share it are taken out of the heap and sorted. They stay pending on a stack of ties
 * until they fire. Timers that do not tie pay only for storing a sequence number.
 */
final class FastutilHeap extends AbstractSubject<FastutilHeap.Sequenced> {
    private static final long NOT_PENDING = -1;

    static final class Sequenced extends Owner {
        private long sequence = NOT_PENDING;

        Sequenced(int number) {
            super(number);
        }
    }

    private final IntComparator lastArmedFirst = (a, b) -> Long.compare(owner(b).sequence, owner(a).sequence);

    private long[] deadlines;
    private LongHeapIndirectPriorityQueue heap;
    private long nextSequence;
    private int size;

    /** Owners' numbers, with the next to fire on top. Those that were cancelled or moved since are skipped. */
    private int[] ties = {};

    private int tieCount;

    FastutilHeap(Load load) {
        deadlines = new long[load.timers()];
        heap = new LongHeapIndirectPriorityQueue(deadlines);
    }

    @Override
    public int addOwner() {
        if (ownerCount() == deadlines.length) {
            grow();
        }
        return super.addOwner();
    }

    @Override
    Sequenced newOwner(int number) {
        return new Sequenced(number);
    }

    @Override
    void armOwner(Sequenced owner, long deadline) {
        boolean pending = owner.sequence != NOT_PENDING;
        size += pending ? 0 : 1;
        owner.sequence = nextSequence++;
        deadlines[owner.number] = deadline;
        if (pending && heap.contains(owner.number)) {
            heap.changed(owner.number);
        } else {
            heap.enqueue(owner.number);
        }
    }

    @Override
    boolean cancelOwner(Sequenced owner) {
        if (owner.sequence == NOT_PENDING) {
            return false;
        }
        heap.remove(owner.number);
        owner.sequence = NOT_PENDING;
        size--;
        return true;
    }

    @Override
    public long nextPollTime() {
        return size == 0 ? Long.MAX_VALUE : deadlines[nextIsTied() ? ties[tieCount - 1] : heap.first()];
    }

    @Override
    public int expire(long now, int limit) {
        int fired = 0;
        for (; fired < limit && size > 0 && nextPollTime() <= now; fired++) {
            Sequenced owner = owner(nextIsTied() ? ties[--tieCount] : dequeue());
            owner.sequence = NOT_PENDING;
            size--;
            fire(owner, owner.number, now);
        }
        return fired;
    }

    @Override
    public int size() {
        return size;
    }

    /** Drops outdated entries from the top of the stack, and tells whether the next timer to fire is there. */
    private boolean nextIsTied() {
        for (; tieCount > 0; tieCount--) {
            int top = ties[tieCount - 1];
            if (owner(top).sequence != NOT_PENDING && !heap.contains(top)) {
                return heap.isEmpty() || deadlines[top] <= deadlines[heap.first()];
            }
        }
        return false;
    }

    /** Removes the next timer to fire from the heap, and moves any others with its deadline to the stack. */
    private int dequeue() {
        int first = heap.dequeue();
        long deadline = deadlines[first];
        if (!heapStartsWith(deadline)) {
            return first;
        }
        int bottom = tieCount;
        pushTie(first);
        do {
            pushTie(heap.dequeue());
        } while (heapStartsWith(deadline));
        IntArrays.mergeSort(ties, bottom, tieCount, lastArmedFirst);
        return ties[--tieCount];
    }

    private boolean heapStartsWith(long deadline) {
        return !heap.isEmpty() && deadlines[heap.first()] == deadline;
    }

    private void pushTie(int number) {
        ties = IntArrays.grow(ties, tieCount + 1);
        ties[tieCount++] = number;
    }

    /** The heap is bound to one array of deadlines, so room for more owners takes a new heap. */
    private void grow() {
        LongHeapIndirectPriorityQueue old = heap;
        deadlines = Arrays.copyOf(deadlines, deadlines.length + deadlines.length / 4 + 1);
        heap = new LongHeapIndirectPriorityQueue(deadlines, old.size());
        while (!old.isEmpty()) {
            heap.enqueue(old.dequeue());
        }
    }
}
