package dev.timerlab.queue;

import java.util.Arrays;

/**
 * The early entries of a {@link RadixWheel} that came out of order: a four-ary heap, small enough to stay in cache.
 *
 * <p>An entry stays put at its ticket, and the heap orders pairs of a rank and a ticket. A rank is the deadline without
 * its two lowest bits. The difference of two ranks cannot overflow, so its sign picks the earliest child with no branch
 * to mispredict. Only equal ranks have to look at their entries.
 *
 * <p>The pairs past the last hold the unused tickets, and distinct ranks above any real one, so that every parent can
 * be taken to have four children.
 */
final class FrontHeap {
    private static final int ARITY = 4;
    private static final int INITIAL_CAPACITY = 16;
    private static final long VACANT = (Long.MAX_VALUE >> 2) + 1;

    // A pair in the heap. Positions are offsets into it.
    private static final int PAIR = 2;
    private static final int TICKET = 1;

    // An entry. Tickets are offsets too.
    private static final int ENTRY = 4;
    private static final int DEADLINE = 0;
    private static final int SEQUENCE = 1;
    private static final int INDEX = 2;
    private static final int POSITION = 3;

    private long[] heap = {};
    private long[] entries = {};
    private int end;

    FrontHeap() {
        grow(INITIAL_CAPACITY);
    }

    int size() {
        return end >> 1;
    }

    boolean isEmpty() {
        return end == 0;
    }

    /** Returns the ticket of the nth entry in heap order, where the 0th is the earliest. */
    int ticket(int nth) {
        return ticketAt(nth * PAIR);
    }

    long deadline(int ticket) {
        return entries[ticket + DEADLINE];
    }

    long sequence(int ticket) {
        return entries[ticket + SEQUENCE];
    }

    int index(int ticket) {
        return (int) entries[ticket + INDEX];
    }

    /** Adds an entry and returns its ticket. */
    int insert(int index, long deadline, long sequence) {
        if (end * (ENTRY / PAIR) == entries.length) {
            grow(2 * size());
        }
        int position = end;
        end = position + PAIR;
        int ticket = ticketAt(position);
        entries[ticket + INDEX] = index;
        rise(position, ticket, setKey(ticket, deadline, sequence));
        return ticket;
    }

    /** Gives an entry this key, unless its own is earlier. */
    void bringForward(int ticket, long deadline, long sequence) {
        if (deadline < deadline(ticket)) {
            rise((int) entries[ticket + POSITION], ticket, setKey(ticket, deadline, sequence));
        }
    }

    void postponeFirst(long deadline, long sequence) {
        int ticket = ticketAt(0);
        sink(ticket, setKey(ticket, deadline, sequence));
    }

    void removeFirst() {
        int last = end - PAIR;
        end = last;
        long rank = heap[last];
        int ticket = ticketAt(last);
        heap[last + TICKET] = heap[TICKET];
        heap[last] = VACANT + last;
        if (last > 0) {
            sink(ticket, rank);
        }
    }

    void clear() {
        vacateFrom(0);
        end = 0;
    }

    private int ticketAt(int position) {
        return (int) heap[position + TICKET];
    }

    /** Returns the key's rank. */
    private long setKey(int ticket, long deadline, long sequence) {
        entries[ticket + DEADLINE] = deadline;
        entries[ticket + SEQUENCE] = sequence;
        return deadline >> 2;
    }

    private void rise(int from, int ticket, long rank) {
        int hole = from;
        while (hole > 0) {
            int parent = ((hole - PAIR) >> 2) & -PAIR;
            long above = heap[parent];
            if (above < rank || (above == rank && precedes(ticketAt(parent), ticket))) {
                break;
            }
            put(hole, ticketAt(parent), above);
            hole = parent;
        }
        put(hole, ticket, rank);
    }

    /** Fills a hole at the top. */
    private void sink(int ticket, long rank) {
        int hole = 0;
        for (int first = PAIR; first < end; first = ARITY * hole + PAIR) {
            int child = earliestOfFour(first);
            long below = heap[child];
            if (below > rank || (below == rank && precedes(ticket, ticketAt(child)))) {
                break;
            }
            put(hole, ticketAt(child), below);
            hole = child;
        }
        put(hole, ticket, rank);
    }

    /** Each shift by 63 makes a mask that is all ones if the later sibling, or pair of them, has the lower rank. */
    private int earliestOfFour(int first) {
        long left = heap[first + PAIR] - heap[first];
        long right = heap[first + 3 * PAIR] - heap[first + 2 * PAIR];
        long across = (heap[first + 2 * PAIR] + (right & (right >> 63))) - (heap[first] + (left & (left >> 63)));
        if (left == 0 || right == 0 || across == 0) {
            return earliestOfTied(first);
        }
        int inLeft = (int) (left >> 63) & PAIR;
        int inRight = ((int) (right >> 63) & PAIR) | (2 * PAIR);
        return first + (inLeft ^ ((inLeft ^ inRight) & (int) (across >> 63)));
    }

    private int earliestOfTied(int first) {
        int best = first;
        for (int next = first + PAIR; next < first + ARITY * PAIR; next += PAIR) {
            if (heap[next] < heap[best] || (heap[next] == heap[best] && precedes(ticketAt(next), ticketAt(best)))) {
                best = next;
            }
        }
        return best;
    }

    private boolean precedes(int ticket, int other) {
        return Keys.precedes(deadline(ticket), sequence(ticket), deadline(other), sequence(other));
    }

    private void put(int position, int ticket, long rank) {
        heap[position] = rank;
        heap[position + TICKET] = ticket;
        entries[ticket + POSITION] = position;
    }

    private void grow(int capacity) {
        long[] largerHeap = Arrays.copyOf(heap, (capacity + ARITY) * PAIR);
        entries = Arrays.copyOf(entries, capacity * ENTRY);
        heap = largerHeap;
        vacateFrom(end);
        for (int position = end; position < heap.length; position += PAIR) {
            heap[position + TICKET] = (long) position * (ENTRY / PAIR);
        }
    }

    private void vacateFrom(int from) {
        for (int position = from; position < heap.length; position += PAIR) {
            heap[position] = VACANT + position;
        }
    }
}
