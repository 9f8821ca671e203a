package dev.timerlab.queue;

import org.jspecify.annotations.Nullable;

/**
 * A node of a {@link WheelTree}: 64 slots, one for each value of one digit of the key. A slot has a bucket, and may also
 * have a child, a wheel for the next lower digit.
 *
 * <p>Digits are numbered by level. The lowest six are those of the sequence number, and the rest those of the deadline.
 */
final class Wheel {
    static final int BITS = 6;
    static final int SLOTS = 1 << BITS;
    static final int SEQUENCE_LEVELS = Keys.SEQUENCE_BITS / BITS;
    static final int TOP_LEVEL = SEQUENCE_LEVELS + (Long.SIZE - 1) / BITS;

    private static final int PIECE_CHUNKS = 2;

    final long[] buckets = new long[SLOTS];
    final @Nullable Wheel[] children = new Wheel[SLOTS];

    /** A bit for each slot that has entries or a child. */
    long occupied;

    // Where the wheel hangs in the tree. The root has no parent.
    @Nullable
    Wheel parent;

    int slotInParent;
    int level = TOP_LEVEL;

    /** The wheel's place in its {@link WheelPool}. */
    int number;

    /** Returns the level of the highest digit in which two keys differ, given their differing bits. */
    static int levelOf(long deadlineBits, long tagBits) {
        return deadlineBits != 0
                ? SEQUENCE_LEVELS + highestDigit(deadlineBits)
                : highestDigit(Keys.sequence(tagBits) | 1);
    }

    /** Returns the position of a level's digit in the deadline or the tag. */
    static int shift(int level) {
        return level >= SEQUENCE_LEVELS ? BITS * (level - SEQUENCE_LEVELS) : Keys.INDEX_BITS + BITS * level;
    }

    static int slotOf(int level, long deadline, long tag) {
        return digit(level >= SEQUENCE_LEVELS ? deadline : tag, shift(level));
    }

    /** Flipping the sign bit makes deadlines sort as unsigned digits. A tag has no digit there. */
    static int digit(long keyPart, int shift) {
        return (int) ((keyPart ^ Long.MIN_VALUE) >>> shift) & (SLOTS - 1);
    }

    /** Tells whether the first entries of an array, at least one, agree in every digit from a level up. */
    static boolean shareSlot(int level, long[] entries, int count) {
        long deadlineBits = entries[0] ^ entries[2 * count - 2];
        long tagBits = 0;
        if (levelOf(deadlineBits, 0) >= level) {
            return false;
        }
        for (int at = 2; at < 2 * count; at += 2) {
            deadlineBits |= entries[at] ^ entries[0];
            tagBits |= entries[at + 1] ^ entries[1];
        }
        return levelOf(deadlineBits, tagBits) < level;
    }

    /** Adds an entry to a slot's bucket, and returns the bucket's size. */
    int add(Buckets storage, int slot, long deadline, long tag) {
        long bucket = storage.append(buckets[slot], deadline, tag);
        buckets[slot] = bucket;
        occupied |= 1L << slot;
        return Buckets.size(bucket);
    }

    /** Adds the first entries of an array to a slot's bucket. */
    void addAll(Buckets storage, int slot, long[] entries, int count) {
        if (count > 0) {
            buckets[slot] = storage.appendAll(buckets[slot], entries, count);
            occupied |= 1L << slot;
        }
    }

    /** Removes the oldest chunks of a slot's bucket, or all if it has no more, and returns them as a bucket. */
    long detachPiece(Buckets storage, int slot) {
        if (size(slot) <= PIECE_CHUNKS * Buckets.CHUNK) {
            return detach(slot);
        }
        long piece = storage.cutFirst(buckets[slot], PIECE_CHUNKS);
        buckets[slot] -= Buckets.size(piece);
        return piece;
    }

    /** Empties a slot's bucket, and returns what it was. */
    long detach(int slot) {
        long bucket = buckets[slot];
        buckets[slot] = Buckets.EMPTY;
        if (children[slot] == null) {
            occupied &= ~(1L << slot);
        }
        return bucket;
    }

    int size(int slot) {
        return Buckets.size(buckets[slot]);
    }

    /** Returns the slot with the largest bucket, among those whose bits are set. */
    int fullestOf(long slots) {
        int fullest = Long.numberOfTrailingZeros(slots);
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            fullest = size(slot) > size(fullest) ? slot : fullest;
        }
        return fullest;
    }

    /** Divides the highest bit's position by six; the multiplication is exact below 64. */
    private static int highestDigit(long bits) {
        return ((Long.SIZE - 1 - Long.numberOfLeadingZeros(bits)) * 43) >>> 8;
    }
}
