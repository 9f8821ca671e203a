package dev.timerlab.queue;

import static dev.timerlab.queue.TimerTable.NONE;

import java.util.Arrays;

/**
 * The later entries of a {@link RadixWheel}: a radix tree of wheels whose leaves are unsorted buckets.
 *
 * <p>The tree knows no current time. It is as deep as the timers are dense: a bucket that gets crowded is given a wheel
 * of its own at once, so no cascade is ever large, however many timers there are. Digits that all of a wheel's keys
 * share are skipped. Every wheel in the tree has an occupied slot, and an entry's record links to its position.
 */
final class WheelTree {
    private final TimerTable<?> table;
    private final Batch batch;
    private final int crowdedCount;
    final Buckets buckets = new Buckets();

    Wheel[] wheels = {};
    int root = NONE;
    private int spare = NONE;
    /** The address of a bucket that was seen to be crowded. */
    private int crowded = NONE;

    // The bound: a key that no entry is filed before.
    private long boundDeadline = Long.MAX_VALUE;
    private long boundSequence = Long.MAX_VALUE;

    /** The entries that have been taken from buckets: the deferred work, which tests put limits on. */
    long moved;

    WheelTree(TimerTable<?> table, Batch batch, int crowdedCount) {
        this.table = table;
        this.batch = batch;
        this.crowdedCount = crowdedCount;
    }

    boolean isEmpty() {
        return root == NONE;
    }

    /** Tells whether a key is below the bound, and so has no place in the tree. */
    boolean startsAfter(long deadline, long sequence) {
        return Keys.precedes(deadline, sequence, boundDeadline, boundSequence);
    }

    /** Lets every key in, until {@link #takeFirst} sets the bound again. */
    void dropBound() {
        boundDeadline = Long.MIN_VALUE;
        boundSequence = 0;
    }

    /** No entry is filed before this deadline. The tree is not empty. */
    long startDeadline() {
        Wheel first = firstWheel();
        return first.startDeadline(first.firstSlot());
    }

    void add(int index, long deadline, long sequence) {
        insert(index, deadline, sequence);
        if (crowded != NONE) {
            splitCrowdedBucket();
        }
    }

    /** Removes the entry at a position, by moving its bucket's last entry there. */
    void remove(int position) {
        int address = buckets.holder(position);
        Wheel wheel = wheelAt(address);
        int slot = slotAt(address);
        int end = wheel.slots[slot];
        int last = buckets.get(end - 1);
        buckets.set(position, last);
        table.setLink(last, position);
        wheel.slots[slot] = buckets.removeLast(end);
        if (wheel.slots[slot] == Wheel.EMPTY) {
            wheel.vacate(slot);
            prune(wheel);
        }
    }

    /**
     * Takes the first buckets, with at most {@code limit} entries, and raises the bound past them. The timers that are
     * then below it are left in the batch, and the outdated entries are refiled or dropped. If a bucket needs splitting,
     * this does that instead, and leaves the batch empty.
     *
     * @return the number of entries moved
     */
    int takeFirst(int limit) {
        batch.size = 0;
        if (crowded != NONE) {
            return splitCrowdedBucket();
        }
        boundDeadline = Long.MAX_VALUE;
        boundSequence = Long.MAX_VALUE;
        while (root != NONE) {
            Wheel wheel = firstWheel();
            int slot = wheel.firstSlot();
            if (batch.size + buckets.count(wheel.slots[slot]) > limit) {
                boundDeadline = wheel.startDeadline(slot);
                boundSequence = wheel.startSequence(slot);
                if (batch.size == 0) {
                    return split(wheel, slot, limit);
                }
                break;
            }
            drain(wheel, slot);
            prune(wheel);
        }
        int count = batch.loadKeys(table);
        for (int i = 0; i < count; i++) {
            if (batch.sequences[i] >= 0 && startsAfter(batch.deadlines[i], batch.sequences[i])) {
                batch.add(batch.indices[i], batch.deadlines[i], batch.sequences[i]);
            } else {
                refile(i);
            }
        }
        return count;
    }

    void clear() {
        buckets.clear();
        boundDeadline = Long.MAX_VALUE;
        boundSequence = Long.MAX_VALUE;
        root = NONE;
        crowded = NONE;
        spare = NONE;
        for (Wheel wheel : wheels) {
            Arrays.fill(wheel.slots, Wheel.EMPTY);
            wheel.occupied = 0;
            makeSpare(wheel);
        }
    }

    /** Splits the bucket last seen to be crowded, if it still is, and returns the number of entries moved. */
    private int splitCrowdedBucket() {
        Wheel wheel = wheelAt(crowded);
        int slot = slotAt(crowded);
        crowded = NONE;
        boolean still = wheel.slots[slot] > 0 && buckets.count(wheel.slots[slot]) > crowdedCount;
        return still ? split(wheel, slot, crowdedCount / 2) : 0;
    }

    /** Refiles a bucket's entries. If more than {@code most} still belong there, they get a wheel of their own. */
    private int split(Wheel wheel, int slot, int most) {
        batch.size = 0;
        drain(wheel, slot);
        int count = batch.loadKeys(table);
        long deadlineBits = 0;
        long sequenceBits = 0;
        for (int i = 0; i < count; i++) {
            long deadline = batch.deadlines[i];
            long sequence = batch.sequences[i];
            if (sequence >= 0 && wheel.slotOf(deadline, sequence) == slot) {
                batch.add(batch.indices[i], deadline, sequence);
                deadlineBits |= deadline ^ batch.deadlines[0];
                sequenceBits |= sequence ^ batch.sequences[0];
            } else {
                refile(i);
            }
        }
        Wheel target = wheel;
        if (batch.size > most) {
            target = newWheel(batch.deadlines[0], batch.sequences[0], deadlineBits, sequenceBits);
            hang(target, wheel.address(slot));
        }
        for (int i = 0; i < batch.size; i++) {
            append(target, target.slotOf(batch.deadlines[i], batch.sequences[i]), batch.indices[i]);
        }
        prune(wheel);
        batch.size = 0;
        return count;
    }

    private void drain(Wheel wheel, int slot) {
        moved += buckets.drain(wheel.slots[slot], batch);
        wheel.vacate(slot);
    }

    /** Puts the batch's ith entry back at its timer's current key, or drops it if the timer has ended. */
    private void refile(int i) {
        if (batch.sequences[i] < 0) {
            table.setLink(batch.indices[i], NONE);
        } else {
            insert(batch.indices[i], batch.deadlines[i], batch.sequences[i]);
        }
    }

    private void insert(int index, long deadline, long sequence) {
        if (root == NONE) {
            hang(newWheel(deadline, sequence, -1, 0), NONE);
        }
        Wheel wheel = wheels[root];
        while (true) {
            int slot = wheel.slotOf(deadline, sequence);
            if (slot < 0) {
                wheel = widen(wheel, deadline, sequence);
            } else if (wheel.slots[slot] < 0) {
                wheel = wheels[~wheel.slots[slot]];
            } else {
                append(wheel, slot, index);
                return;
            }
        }
    }

    private void append(Wheel wheel, int slot, int index) {
        int position = wheel.slots[slot];
        if (Buckets.isFull(position)) {
            int count = buckets.count(position);
            if (count >= crowdedCount) {
                crowded = wheel.address(slot);
            }
            position = buckets.extend(position, count, wheel.address(slot));
        }
        buckets.set(position, index);
        wheel.fill(slot, position + 1);
        table.setLink(index, position);
    }

    /** Puts a wheel above this one, wide enough for both its range and the key. */
    private Wheel widen(Wheel narrow, long deadline, long sequence) {
        long baseDeadline = narrow.startDeadline(0);
        long baseSequence = narrow.startSequence(0);
        Wheel wide = newWheel(deadline, sequence, deadline ^ baseDeadline, sequence ^ baseSequence);
        hang(wide, narrow.holder);
        hang(narrow, wide.address(wide.slotOf(baseDeadline, baseSequence)));
        return wide;
    }

    /** Finds the wheel whose first slot is the tree's first bucket. On the way, it unhooks roots with a lone child. */
    private Wheel firstWheel() {
        Wheel wheel = wheels[root];
        for (int slot = wheel.firstSlot(); wheel.slots[slot] < 0; slot = wheel.firstSlot()) {
            Wheel child = wheels[~wheel.slots[slot]];
            if (wheel.number == root && Long.bitCount(wheel.occupied) == 1) {
                wheel.vacate(slot);
                makeSpare(wheel);
                hang(child, NONE);
            }
            wheel = child;
        }
        return wheel;
    }

    /** Unhooks a wheel if it is empty, and then its ancestors likewise. */
    private void prune(Wheel from) {
        for (Wheel wheel = from; wheel.occupied == 0; ) {
            int holder = wheel.holder;
            makeSpare(wheel);
            if (holder == NONE) {
                root = NONE;
                return;
            }
            wheel = wheelAt(holder);
            wheel.vacate(slotAt(holder));
        }
    }

    /** Puts a wheel in the slot at an address or, given none, at the root. */
    private void hang(Wheel wheel, int address) {
        wheel.holder = address;
        if (address == NONE) {
            root = wheel.number;
        } else {
            wheelAt(address).fill(slotAt(address), ~wheel.number);
        }
    }

    private Wheel newWheel(long deadline, long sequence, long deadlineBits, long sequenceBits) {
        if (spare == NONE) {
            int count = wheels.length;
            Wheel[] more = Arrays.copyOf(wheels, count + Math.min(count + 4, Wheel.SLOTS));
            for (int number = count; number < more.length; number++) {
                more[number] = new Wheel(number);
            }
            wheels = more;
            for (int number = wheels.length - 1; number >= count; number--) {
                makeSpare(wheels[number]);
            }
        }
        Wheel wheel = wheels[spare];
        spare = wheel.holder;
        wheel.cover(deadline, sequence, deadlineBits, sequenceBits);
        return wheel;
    }

    private void makeSpare(Wheel wheel) {
        wheel.holder = spare;
        spare = wheel.number;
    }

    private Wheel wheelAt(int address) {
        return wheels[address >>> Wheel.DIGIT_BITS];
    }

    private static int slotAt(int address) {
        return address & (Wheel.SLOTS - 1);
    }
}
