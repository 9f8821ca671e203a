package dev.timerlab.queue;

import java.util.stream.IntStream;

/**
 * What the hashed and the hierarchical wheel share: ticks, the cursor, and examining the slots that it has reached. A
 * subclass says which slot a tick belongs in, and when a slot comes up.
 *
 * <p>A tick is over at its last instant, which cannot overflow, and the cursor is the last tick that a poll saw to be
 * over. Slots that it reaches are moved whole to the ready ring. Each timer there is examined once, and is either fired
 * or filed again. That one step serves for later laps, for cascading, for a clock that stepped back, and for
 * postponing, which writes the timer's record and leaves it in its slot.
 *
 * <p>Invariants: a timer is ready, or in a slot that comes up after the cursor and no later than the timer's tick; and
 * no timer's tick is over before {@link #notBefore}.
 */
abstract class CoarseWheel<T> extends ClassicQueue<T> {
    /** In nanoseconds, about a millisecond. */
    static final long DEFAULT_TICK = 1 << 20;

    private static final int MAX_SLOTS = 1 << 20;

    final SlotLists lists;
    final int tickShift;
    private final long tickMask;

    long cursor;
    /** Always the last instant of a tick. */
    private long notBefore = Long.MAX_VALUE;

    CoarseWheel(int initialCapacity, int tickShift, int totalSlots) {
        super(initialCapacity);
        this.tickShift = tickShift;
        tickMask = (1L << tickShift) - 1;
        cursor = Long.MIN_VALUE >> tickShift;
        lists = new SlotLists(totalSlots);
        reserve();
    }

    /** Checks a tick's length, and returns its logarithm, rounded down. */
    static int tickShift(long tick) {
        if (tick < 2) {
            throw new IllegalArgumentException("tick must be at least 2, since a wheel keeps no exact order: " + tick);
        }
        return Long.numberOfTrailingZeros(Long.highestOneBit(tick));
    }

    /** Checks a number of slots, and returns its logarithm. */
    static int slotBits(int slots) {
        if (slots < 2 || slots > MAX_SLOTS || Integer.bitCount(slots) != 1) {
            throw new IllegalArgumentException("slots must be a power of two from 2 to " + MAX_SLOTS + ": " + slots);
        }
        return Integer.numberOfTrailingZeros(slots);
    }

    /** Puts a timer in the slot for its tick, which is after the cursor. */
    abstract void file(int index, long tick);

    /** Returns the occupied slot that comes up first, or {@link TimerTable#NONE}. */
    abstract int firstSlot();

    /** Returns the tick, after the cursor, at which an occupied slot comes up. */
    abstract long tickOf(int slot);

    /** Returns a tick, after the cursor, that no timer's is before. There are timers, and none is ready. */
    long nextTick() {
        return tickOf(firstSlot());
    }

    @Override
    public long nextPollTime() {
        return table.size() == 0 ? Long.MAX_VALUE : notBefore;
    }

    @Override
    public long resolution() {
        return tickMask + 1;
    }

    /**
     * Counts the timers in each slot, to picture a wheel or to tune it. It takes time in proportion to slots and timers.
     * A postponed timer counts where it still lies. One whose slot the clock has reached, but which no poll has examined
     * yet, is in none.
     *
     * @return a count for each slot; in a hierarchical wheel level by level, from the finest
     */
    public int[] slotCounts() {
        return IntStream.range(0, lists.ready).map(lists::count).toArray();
    }

    @Override
    protected final void insert(int index, long deadline) {
        notBefore = Math.min(notBefore, deadline | tickMask);
        long tick = deadline >> tickShift;
        if (tick > cursor) {
            file(index, tick);
        } else {
            lists.addReady(index);
        }
    }

    @Override
    protected final void move(int index, long deadline) {
        if (deadline >> tickShift < deadlineAt(index) >> tickShift) {
            super.move(index, deadline);
        } else {
            setDeadline(index, deadline);
        }
    }

    @Override
    protected final void remove(int index) {
        lists.remove(index);
    }

    @Override
    protected final int first(long now) {
        return now < notBefore ? NONE : examine(now);
    }

    @Override
    protected final void removeAll() {
        lists.clear();
        notBefore = Long.MAX_VALUE;
    }

    @Override
    protected final void resize(int indices) {
        lists.resize(indices);
    }

    private int examine(long now) {
        long lastOver = (now - tickMask) >> tickShift;
        if (lastOver != cursor) {
            moveCursor(lastOver);
        }
        for (int index = lists.firstReady(); index != NONE; index = lists.firstReady()) {
            long deadline = table.deadline(index);
            if (deadline <= now) {
                return index;
            }
            lists.remove(index);
            file(index, deadline >> tickShift);
        }
        notBefore = table.size() == 0 ? Long.MAX_VALUE : nextTick() << tickShift | tickMask;
        return NONE;
    }

    /** Readies the slots on the way forward. Slots are relative to the cursor, so a step back readies them all. */
    private void moveCursor(long tick) {
        long reach = tick < cursor ? Long.MAX_VALUE : tick;
        for (int slot = firstSlot(); slot != NONE && tickOf(slot) <= reach; slot = firstSlot()) {
            lists.makeReady(slot);
        }
        cursor = tick;
    }
}
