package dev.timerlab.queue;

/**
 * One node of a {@link WheelTree}: 64 slots that divide an aligned range of keys by one six-bit digit. The digit is of
 * the deadline or, in a wheel of timers that all have the same deadline, of the sequence number.
 */
final class Wheel {
    static final int DIGIT_BITS = 6;
    static final int SLOTS = 1 << DIGIT_BITS;

    /** The content of a slot with nothing in it. A bucket is positive, and a wheel is the complement of its number. */
    static final int EMPTY = 0;

    final int number;
    final int[] slots = new int[SLOTS];

    /** A bit for each slot that is not empty. */
    long occupied;

    /** The address of the slot that holds this wheel or, for a spare wheel, the number of the next. */
    int holder;

    private boolean bySequence;
    private int shift;
    private long baseDeadline;
    private long baseSequence;

    Wheel(int number) {
        this.number = number;
    }

    /** The shift of the highest digit that is not 0. */
    static int topDigitShift(long bits) {
        return (Long.SIZE - 1 - Long.numberOfLeadingZeros(bits | 1)) / DIGIT_BITS * DIGIT_BITS;
    }

    /** Takes the smallest range that holds a key and the keys that differ from it only in the given bits. */
    void cover(long deadline, long sequence, long deadlineBits, long sequenceBits) {
        bySequence = deadlineBits == 0;
        shift = topDigitShift(bySequence ? sequenceBits : deadlineBits);
        long prefix = (long) -SLOTS << shift;
        // Flipping the sign bit turns signed order into the order of the digits.
        baseDeadline = bySequence ? deadline : ((deadline ^ Long.MIN_VALUE) & prefix) ^ Long.MIN_VALUE;
        baseSequence = bySequence ? sequence & prefix : 0;
    }

    /** Returns the slot for a key, or a negative number if the key is outside this wheel's range. */
    int slotOf(long deadline, long sequence) {
        long offset = deadline - baseDeadline;
        if (bySequence) {
            if (offset != 0) {
                return -1;
            }
            offset = sequence - baseSequence;
        }
        long slot = offset >>> shift;
        return slot >>> DIGIT_BITS == 0 ? (int) slot : -1;
    }

    long startDeadline(int slot) {
        return bySequence ? baseDeadline : baseDeadline + ((long) slot << shift);
    }

    long startSequence(int slot) {
        return bySequence ? baseSequence + ((long) slot << shift) : 0;
    }

    int firstSlot() {
        return Long.numberOfTrailingZeros(occupied);
    }

    /** Names a slot within the whole tree. */
    int address(int slot) {
        return number << DIGIT_BITS | slot;
    }

    void fill(int slot, int content) {
        slots[slot] = content;
        occupied |= 1L << slot;
    }

    void vacate(int slot) {
        slots[slot] = EMPTY;
        occupied &= ~(1L << slot);
    }
}
