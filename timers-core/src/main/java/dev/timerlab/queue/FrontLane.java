package dev.timerlab.queue;

import java.util.Arrays;

/**
 * The early entries of a {@link RadixWheel} that need no heap, being in order: a sorted batch from the tree, and then
 * any that arrive later than the last, as fixed timeouts do. It is a ring, in which an entry stays put at its ticket.
 */
final class FrontLane {
    private static final int ENTRY = 4;
    private static final int DEADLINE = 0;
    private static final int SEQUENCE = 1;
    private static final int INDEX = 2;

    /** The most places that sorting moves an entry back, so that clustered keys cannot make it quadratic. */
    private static final int MAX_MOVES = 8;

    /** The bits of the last eight keys offered. */
    private static final long STREAK = 0xFF;

    /** Tickets count round this, and are offsets into the ring when cut to its length. Both are powers of two. */
    private final int ticketMask;

    private long[] ring = new long[ENTRY];
    private int[] bins = new int[2];
    private int first;
    private int end;

    /** A bit for each of the latest keys offered, set if it was earlier than the one before. */
    private long streak = -1;
    /** Half the last deadline offered, so that subtracting cannot overflow. */
    private long lastRank;

    FrontLane(int maxSize) {
        ticketMask = maxSize * ENTRY - 1;
    }

    int size() {
        return (end - first) / ENTRY;
    }

    boolean isEmpty() {
        return first == end;
    }

    /** Returns the ticket of the nth entry, where the 0th is the earliest. */
    int ticket(int nth) {
        return (first + nth * ENTRY) & ticketMask;
    }

    long deadline(int ticket) {
        return ring[(ticket + DEADLINE) & (ring.length - 1)];
    }

    long sequence(int ticket) {
        return ring[(ticket + SEQUENCE) & (ring.length - 1)];
    }

    /** Returns {@link TimerTable#NONE} for an entry that was struck out. */
    int index(int ticket) {
        return (int) ring[(ticket + INDEX) & (ring.length - 1)];
    }

    /**
     * Notes a key that is headed for the front, and tells whether the lane takes it. It takes only keys that continue a
     * streak: a few chance ones would cost more in mispredicted branches than they save.
     */
    boolean offer(long deadline, long sequence) {
        long rank = deadline >> 1;
        streak = (streak << 1) | ((rank - lastRank) >>> 63);
        lastRank = rank;
        return (streak & STREAK) == 0
                && (isEmpty() || (!isLater(end - ENTRY, deadline, sequence) && end - first <= ticketMask));
    }

    /** Adds an entry that was offered and taken, and returns its ticket. */
    int append(int index, long deadline, long sequence) {
        if (end - first == ring.length) {
            grow();
        }
        int ticket = end & ticketMask;
        end += ENTRY;
        put(ticket, index, deadline, sequence);
        return ticket;
    }

    void strikeOut(int ticket) {
        ring[(ticket + INDEX) & (ring.length - 1)] = TimerTable.NONE;
    }

    void removeFirst() {
        first += ENTRY;
    }

    void clear() {
        first = 0;
        end = 0;
    }

    /**
     * Fills an empty lane from a batch. A counting sort on the deadlines' top bits puts each entry near its place, and an
     * insertion sort finishes. Entries that are still far from their place are left in the batch.
     */
    void load(Batch batch) {
        int count = batch.size;
        while (ring.length < count * ENTRY) {
            grow();
        }
        scatter(batch);
        batch.size = 0;
        clear();
        for (int from = 0; from < count * ENTRY; from += ENTRY) {
            int index = index(from);
            long deadline = deadline(from);
            long sequence = sequence(from);
            if (end > MAX_MOVES * ENTRY && isLater(end - (MAX_MOVES + 1) * ENTRY, deadline, sequence)) {
                batch.add(index, deadline, sequence);
                continue;
            }
            int hole = end;
            for (; hole > 0 && isLater(hole - ENTRY, deadline, sequence); hole -= ENTRY) {
                put(hole, index(hole - ENTRY), deadline(hole - ENTRY), sequence(hole - ENTRY));
            }
            put(hole, index, deadline, sequence);
            end += ENTRY;
        }
    }

    /** Copies a batch to the start of the ring, ordered by bin, with one or two bins an entry. */
    private void scatter(Batch batch) {
        long earliest = Long.MAX_VALUE;
        long latest = Long.MIN_VALUE;
        for (int i = 0; i < batch.size; i++) {
            earliest = Math.min(earliest, batch.deadlines[i]);
            latest = Math.max(latest, batch.deadlines[i]);
        }
        int lastBin = 2 * Integer.highestOneBit(batch.size) - 1;
        int shift = Math.max(0, Long.numberOfLeadingZeros(lastBin) - Long.numberOfLeadingZeros(latest - earliest));
        Arrays.fill(bins, 0, lastBin + 1, 0);
        for (int i = 0; i < batch.size; i++) {
            bins[(int) ((batch.deadlines[i] - earliest) >>> shift)]++;
        }
        for (int bin = 0, start = 0; bin <= lastBin; bin++) {
            int count = bins[bin];
            bins[bin] = start;
            start += count;
        }
        for (int i = 0; i < batch.size; i++) {
            int place = bins[(int) ((batch.deadlines[i] - earliest) >>> shift)]++;
            put(place * ENTRY, batch.indices[i], batch.deadlines[i], batch.sequences[i]);
        }
    }

    private boolean isLater(int ticket, long deadline, long sequence) {
        return Keys.precedes(deadline, sequence, deadline(ticket), sequence(ticket));
    }

    private void put(int ticket, int index, long deadline, long sequence) {
        ring[(ticket + DEADLINE) & (ring.length - 1)] = deadline;
        ring[(ticket + SEQUENCE) & (ring.length - 1)] = sequence;
        ring[(ticket + INDEX) & (ring.length - 1)] = index;
    }

    /** With the old ring in both halves of the new, every ticket finds its entry. */
    private void grow() {
        int length = ring.length;
        bins = new int[4 * length / ENTRY];
        ring = Arrays.copyOf(ring, 2 * length);
        System.arraycopy(ring, 0, ring, length, length);
    }
}
