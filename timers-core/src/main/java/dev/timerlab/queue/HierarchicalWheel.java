package dev.timerlab.queue;

/**
 * A coarse queue on hierarchical timing wheels (Varghese and Lauck, 1987, scheme 7), the structure of Kafka's, Tokio's
 * and Caffeine's timers.
 *
 * <p>Scheduling, moving, cancelling, the next poll time and an idle poll take constant time. A timer fires up to a tick
 * late, in no order within its tick. There are as many levels as it takes to cover every {@code long}: by default four,
 * whose slots span a millisecond, 4.3 seconds, 4.9 hours and 2.3 years, and take 128 KB. A timer cascades at most once
 * a level, but a whole slot does so in one poll, which is a pause when the slot is crowded. A steady state allocates
 * nothing, but growing copies every link. It belongs to one thread.
 *
 * @param <T> the payload's type
 */
public final class HierarchicalWheel<T> extends CoarseWheel<T> {
    /*
     * Ticks, counted from the earliest there is, are read as numbers with a digit for each level. A timer is filed on
     * the level of the highest digit in which its tick differs from the cursor, in the slot for its own digit there.
     * So no level wraps, and with the slots numbered level by level, the first occupied one always comes up first.
     */

    private static final int DEFAULT_SLOTS = 1 << 12;

    private final int digitBits;
    private final int digitMask;
    private final long earliestTick;
    /** For each count of leading zeros, the level of the highest bit set; it saves a division. */
    private final byte[] levelByZeros = new byte[Long.SIZE];

    /** Creates an empty wheel with a tick of 2<sup>20</sup>, about a millisecond in nanoseconds, and 4,096 slots. */
    public HierarchicalWheel() {
        this(0);
    }

    /**
     * Creates an empty wheel with the default tick and slots.
     *
     * @param initialCapacity the number of timers to make room for
     */
    public HierarchicalWheel(int initialCapacity) {
        this(initialCapacity, DEFAULT_TICK, DEFAULT_SLOTS);
    }

    /**
     * Creates an empty wheel.
     *
     * @param initialCapacity the number of timers to make room for
     * @param tick the resolution; at least 2, and rounded down to a power of two
     * @param slots the slots on each level; a power of two from 2 to 2<sup>20</sup>
     */
    public HierarchicalWheel(int initialCapacity, long tick, int slots) {
        super(initialCapacity, tickShift(tick), levels(tickShift(tick), slotBits(slots)) * slots);
        digitBits = slotBits(slots);
        digitMask = slots - 1;
        earliestTick = Long.MIN_VALUE >> tickShift;
        for (int zeros = 0; zeros < Long.SIZE; zeros++) {
            levelByZeros[zeros] = (byte) (levels(zeros, digitBits) - 1);
        }
    }

    @Override
    void file(int index, long tick) {
        long number = tick - earliestTick;
        int level = levelByZeros[Long.numberOfLeadingZeros(number ^ (cursor - earliestTick))];
        int digit = (int) (number >>> (level * digitBits)) & digitMask;
        lists.add(level << digitBits | digit, index);
    }

    @Override
    int firstSlot() {
        return lists.nextOccupied(0);
    }

    @Override
    long tickOf(int slot) {
        int shift = (slot >>> digitBits) * digitBits;
        long higherDigits = ((cursor - earliestTick) >>> shift) & ~digitMask;
        return ((higherDigits | (slot & digitMask)) << shift) + earliestTick;
    }

    /** The digits in a number that is this many bits shorter than a long. */
    private static int levels(int unusedBits, int digitBits) {
        return (Long.SIZE - 1 - unusedBits) / digitBits + 1;
    }
}
