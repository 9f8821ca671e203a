package dev.timerlab.queue;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.LongPredicate;

/**
 * The later entries of a {@link RadixWheel}, in a radix tree of {@link Wheel}s with a bucket at every slot.
 *
 * <p>The tree holds keys from its <i>start</i> on, which is the first key of a slot. The wheels from the root down to
 * that slot are the <i>path</i>, and they act as a hierarchical timing wheel: an entry goes on the level of the highest
 * digit in which it differs from the start, with no walk down the tree.
 *
 * <p>A timing wheel cascades a whole slot when the clock reaches it, however many entries it has. Here a bucket is pushed
 * down into its slot's child as soon as it is crowded, as in a buffer tree (Arge, 1995), and piece by piece when its turn
 * is near. So no bucket is huge, and the work is spread over many calls.
 */
final class WheelTree {
    private static final int SPARE_WHEELS = 256;

    /** The path, by level. Below {@link #level} it means nothing. */
    final Wheel[] path = new Wheel[Wheel.TOP_LEVEL + 1];

    final Buckets storage = new Buckets();

    /** The lowest level of the path. */
    int level = Wheel.TOP_LEVEL;

    /** The entries that have left a bucket. Tests bound the work of a call by this. */
    long moved;

    /** New entries wait here, as deadlines and tags in turn, so that one tight loop can file them. */
    private final long[] intake = new long[128];

    private final ArrayDeque<Wheel> spareWheels = new ArrayDeque<>();
    private final Spares<Wheel> surplusWheels = new Spares<>();
    private final int crowded;

    private long startDeadline;
    private long startTag;
    private int intakeEnd;
    private int size;
    /** The entries that the sweep has yet to look at in its current bucket. */
    private int unsweptEntries;

    /** Creates a closed tree that pushes a bucket down once it has this many entries. */
    WheelTree(int crowded) {
        this.crowded = crowded;
        Arrays.fill(path, new Wheel());
        close();
    }

    /** Counts the entries, less the few in the intake. */
    int size() {
        return size;
    }

    long startDeadline() {
        return startDeadline;
    }

    /** Tells whether the tree is empty and starts after every key. */
    boolean isClosed() {
        return startTag == Long.MAX_VALUE;
    }

    boolean covers(long deadline, long tag) {
        return !Keys.precedes(deadline, tag, startDeadline, startTag);
    }

    /** Moves the start back before every key. The wheels of the old path stay in the tree, so no entry moves. */
    void coverEverything() {
        level = Wheel.TOP_LEVEL;
        startDeadline = Long.MIN_VALUE;
        startTag = 0;
    }

    /** Adds an entry that the tree covers. */
    void add(long deadline, long tag) {
        int at = intakeEnd;
        intake[at + 1] = tag;
        intake[at] = deadline;
        intakeEnd = at + 2;
        if (at + 2 == intake.length) {
            fileIntake();
        }
    }

    void fileIntake() {
        for (int i = 0; i < intakeEnd; i += 2) {
            long deadline = intake[i];
            long tag = intake[i + 1];
            int at = Math.max(level, Wheel.levelOf(deadline ^ startDeadline, tag ^ startTag));
            int slot = Wheel.slotOf(at, deadline, tag);
            if (path[at].add(storage, slot, deadline, tag) >= crowded) {
                pushDown(path[at].detach(slot), path[at], at);
            }
        }
        size += intakeEnd >>> 1;
        intakeEnd = 0;
    }

    /**
     * Moves the first buckets to an empty batch, and the start beyond them. It stops once the batch has enough entries or
     * the next bucket does not fit, and closes the tree if nothing is left.
     */
    void takeFirst(Batch batch, int enough, int most) {
        fileIntake();
        prepareNextBucket(most);
        while (findFirstSlot() && batch.size() < enough) {
            Wheel wheel = path[level];
            int slot = Long.numberOfTrailingZeros(wheel.occupied);
            if (wheel.children[slot] == null && batch.size() + wheel.size(slot) <= most) {
                take(wheel.detach(slot), batch);
            } else if (batch.size() > 0) {
                return;
            } else {
                pushDown(wheel.detach(slot), wheel, level);
                path[--level] = child(wheel, slot);
            }
        }
    }

    /**
     * Takes one step of an endless round of the tree, and moves the outdated entries that it finds to a batch. It moves
     * all of a nearly empty bucket, and removes empty wheels, so that the tree shrinks with its entries.
     */
    void sweep(LongPredicate isCurrent, Batch batch) {
        sweep(path[Wheel.TOP_LEVEL], Wheel.TOP_LEVEL, isCurrent, batch);
    }

    /** Returns whether the wheel's lap is complete. A slot's bucket comes after everything in its child. */
    private boolean sweep(Wheel wheel, int at, LongPredicate isCurrent, Batch batch) {
        wheel.unswept = wheel.unswept == 0 ? wheel.occupied : wheel.unswept;
        if (wheel.unswept != 0) {
            int slot = Long.numberOfTrailingZeros(wheel.unswept);
            Wheel child = wheel.children[slot];
            if (child == null || wheel.sweepingBucket || sweep(child, at - 1, isCurrent, batch)) {
                if (child != null && child.occupied == 0 && !(at > level && child == path[at - 1])) {
                    removeChild(wheel, slot, child);
                }
                unsweptEntries = wheel.sweepingBucket ? unsweptEntries : wheel.size(slot);
                sweepPiece(wheel, slot, isCurrent, batch);
                wheel.sweepingBucket = unsweptEntries > 0 && wheel.size(slot) > 0;
                wheel.unswept &= wheel.sweepingBucket ? -1 : wheel.unswept - 1;
            }
        }
        return wheel.unswept == 0;
    }

    private void sweepPiece(Wheel wheel, int slot, LongPredicate isCurrent, Batch batch) {
        boolean nearlyEmpty = wheel.size(slot) < Buckets.CHUNK;
        int kept = batch.size();
        unsweptEntries -= take(wheel.detachPiece(storage, slot), batch);
        if (!nearlyEmpty) {
            for (int i = kept; i < batch.size(); i++) {
                if (isCurrent.test(batch.tag(i))) {
                    wheel.add(storage, slot, batch.deadline(i), batch.tag(i));
                    size++;
                } else {
                    batch.set(kept++, batch.deadline(i), batch.tag(i));
                }
            }
            batch.truncate(kept);
        }
    }

    private int take(long bucket, Batch batch) {
        int count = Buckets.size(bucket);
        if (count > 0) {
            size -= count;
            moved += count;
            storage.copy(bucket, batch);
            storage.free(bucket);
        }
        return count;
    }

    /** Climbs out of empty wheels, and moves the start to the first occupied slot. Without one, it closes the tree. */
    private boolean findFirstSlot() {
        while (path[level].occupied == 0) {
            if (level == Wheel.TOP_LEVEL) {
                close();
                return false;
            }
            level++;
            removeChild(path[level], Wheel.slotOf(level, startDeadline, startTag), path[level - 1]);
        }
        int shift = Wheel.shift(level);
        long above = -(long) Wheel.SLOTS << shift;
        long digit = (long) Long.numberOfTrailingZeros(path[level].occupied) << shift;
        if (level >= Wheel.SEQUENCE_LEVELS) {
            startDeadline = (((startDeadline ^ Long.MIN_VALUE) & above) | digit) ^ Long.MIN_VALUE;
            startTag = 0;
        } else {
            startTag = (startTag & above) | digit;
        }
        return true;
    }

    private void close() {
        startDeadline = Long.MAX_VALUE;
        startTag = Long.MAX_VALUE;
    }

    /** Pushes down a piece of the bucket that follows the path, one or two levels up, if that is far too large to load. */
    private void prepareNextBucket(int most) {
        for (int at = level + 1; at <= Math.min(level + 2, Wheel.TOP_LEVEL); at++) {
            Wheel wheel = path[at];
            int slot = Long.numberOfTrailingZeros(wheel.occupied & (wheel.occupied - 1));
            if (slot < Wheel.SLOTS && wheel.size(slot) > 2 * most) {
                spread(wheel.detachPiece(storage, slot), child(wheel, slot), at - 1);
                return;
            }
        }
    }

    /** Spreads a bucket that has left a wheel over the first wheel below it in which its keys differ. */
    private void pushDown(long bucket, Wheel from, int at) {
        if (bucket != Buckets.EMPTY) {
            int to = Buckets.size(bucket) < Buckets.CHUNK ? at - 1 : storage.levelOfSpread(bucket, at - 1);
            Wheel target = from;
            for (int through = at; through > to; through--) {
                target = child(target, storage.slotOfAny(bucket, through));
            }
            spread(bucket, target, to);
        }
    }

    /** If this crowds several buckets, only the fullest is pushed on, which keeps both the call and the buckets small. */
    private void spread(long bucket, Wheel target, int at) {
        moved += Buckets.size(bucket);
        int fullest = storage.spread(bucket, target, at);
        if (target.size(fullest) >= crowded) {
            pushDown(target.detach(fullest), target, at);
        }
    }

    /** Returns a slot's child, which is added if there is none. */
    private Wheel child(Wheel wheel, int slot) {
        Wheel child = wheel.children[slot];
        if (child == null) {
            Wheel spare = spareWheels.isEmpty() ? surplusWheels.take() : spareWheels.pop();
            child = spare == null ? new Wheel() : spare;
            wheel.children[slot] = child;
            wheel.occupied |= 1L << slot;
        }
        return child;
    }

    private void removeChild(Wheel wheel, int slot, Wheel empty) {
        wheel.children[slot] = null;
        if (wheel.size(slot) == 0) {
            wheel.occupied &= ~(1L << slot);
        }
        empty.unswept = 0;
        empty.sweepingBucket = false;
        if (spareWheels.size() < SPARE_WHEELS) {
            spareWheels.push(empty);
        } else {
            surplusWheels.put(empty);
        }
    }
}
