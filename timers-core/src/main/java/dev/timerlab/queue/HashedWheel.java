package dev.timerlab.queue;

/**
 * A coarse queue on one hashed timing wheel (Varghese and Lauck, 1987, scheme 6), the structure of Netty's
 * HashedWheelTimer and Agrona's DeadlineTimerWheel.
 *
 * <p>Scheduling, moving, cancelling, the next poll time and an idle poll take constant time. A timer fires up to a tick
 * late, in no order within its tick. One that is more than a lap away is examined once a lap, so a lap should cover the
 * usual timeouts: the default is 34 seconds, and takes 256 KB. A steady state allocates nothing, but growing copies
 * every link. It belongs to one thread.
 *
 * @param <T> the payload's type
 */
public final class HashedWheel<T> extends CoarseWheel<T> {
    private static final int DEFAULT_SLOTS = 1 << 15;

    private final int slotMask;

    /*
     * A slot does not know which lap its timers are for, so far timers alone would wake the caller on every lap. But
     * within a lap every timer is filed anew, so at its end the earliest tick filed is a bound for them all.
     */
    private long lapStart;
    private long earliestInLap = Long.MAX_VALUE;

    /** Creates an empty wheel with a tick of 2<sup>20</sup>, about a millisecond in nanoseconds, and 32,768 slots. */
    public HashedWheel() {
        this(0);
    }

    /**
     * Creates an empty wheel with the default tick and slots.
     *
     * @param initialCapacity the number of timers to make room for
     */
    public HashedWheel(int initialCapacity) {
        this(initialCapacity, DEFAULT_TICK, DEFAULT_SLOTS);
    }

    /**
     * Creates an empty wheel.
     *
     * @param initialCapacity the number of timers to make room for
     * @param tick the resolution; at least 2, and rounded down to a power of two
     * @param slots the ticks in a lap; a power of two from 2 to 2<sup>20</sup>
     */
    public HashedWheel(int initialCapacity, long tick, int slots) {
        super(initialCapacity, tickShift(tick), 1 << slotBits(slots));
        slotMask = slots - 1;
        lapStart = cursor;
    }

    @Override
    void file(int index, long tick) {
        earliestInLap = Math.min(earliestInLap, tick);
        lists.add((int) tick & slotMask, index);
    }

    @Override
    int firstSlot() {
        int slot = lists.nextOccupied((int) (cursor + 1) & slotMask);
        return slot != NONE ? slot : lists.nextOccupied(0);
    }

    @Override
    long tickOf(int slot) {
        return cursor + 1 + ((slot - cursor - 1) & slotMask);
    }

    @Override
    long nextTick() {
        long tick = super.nextTick();
        // A step back has filed every timer anew as well.
        if (cursor < lapStart || cursor - lapStart > slotMask) {
            tick = Math.max(tick, earliestInLap);
            lapStart = cursor;
            earliestInLap = Long.MAX_VALUE;
        }
        return tick;
    }
}
