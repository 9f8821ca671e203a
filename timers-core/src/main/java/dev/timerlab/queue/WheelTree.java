package dev.timerlab.queue;

import java.util.Arrays;

/**
 * The later entries of a {@link RadixWheel}, in a radix tree of {@link Wheel}s with a bucket at every slot.
 *
 * <p>The tree holds keys from its <i>start</i> on. The wheels from the root down to the start's slot are the <i>path</i>,
 * and they act as a hierarchical timing wheel: an entry goes on the level of the highest digit in which it differs from
 * the start, with no walk down the tree.
 *
 * <p>A timing wheel cascades a whole slot when the clock reaches it, however many entries it has. Here a bucket is pushed
 * down into its slot's child as soon as it is crowded, as in a buffer tree (Arge, 1995), so none is long to cascade. A
 * bucket that was filled in order is not cascaded when its turn comes, but taken a piece at a time.
 */
final class WheelTree {
    private static final int LONGER_IN_ORDER = 2;

    /** The path, by level. Below {@link #level} it means nothing. */
    final Wheel[] path = new Wheel[Wheel.TOP_LEVEL + 1];

    final WheelPool wheels = new WheelPool();
    final Buckets storage;

    /** The lowest level of the path. */
    int level = Wheel.TOP_LEVEL;

    /** The entries that have left a bucket. Tests bound the work of a call by this. */
    long moved;

    private final int crowded;
    private final long tieMask;
    /** The lowest level that has wheels. The entries of one of its buckets are due together, however many they are. */
    private final int bottom;

    private long startDeadline;
    private long startTag;
    private int size;

    /** Creates a closed tree that pushes a bucket down once it has this many entries. */
    WheelTree(int crowded, long tick) {
        this.crowded = crowded;
        tieMask = Keys.tieMask(tick);
        bottom = tick == 1 ? 0 : Wheel.levelOf(tick, 0);
        storage = new Buckets(tieMask);
        clear();
    }

    /** Drops every entry, and closes the tree. This allocates nothing. */
    void clear() {
        wheels.clear();
        storage.clear();
        Arrays.fill(path, wheels.get(0));
        level = Wheel.TOP_LEVEL;
        size = 0;
        close();
    }

    /** Counts the entries. */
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

    /** Moves the start back to a key, if it is not there yet. Wheels that leave the path keep their entries. */
    void cover(long deadline, long tag) {
        if (!covers(deadline, tag)) {
            boolean empty = isClosed();
            Wheel lowest = path[level];
            level = levelOf(deadline, tag);
            startAt(deadline, tag);
            prune(lowest);
            // With nothing in the way, a whole path lets the nearest entries go straight to the finest wheels.
            while (empty && level > bottom) {
                descend(Wheel.slotOf(level, deadline, tag));
            }
        }
    }

    /** Adds an entry that the tree covers. */
    void add(long deadline, long tag) {
        int at = levelOf(deadline, tag);
        int slot = Wheel.slotOf(at, deadline, tag);
        Wheel wheel = path[at];
        size++;
        if (wheel.add(storage, slot, deadline, tag) >= crowded) {
            pushDownIfCrowded(wheel, slot);
        }
    }

    /** Adds entries that the tree covers. Timeouts of one duration mostly share a slot, and are then copied together. */
    void addAll(Batch entries) {
        if (entries.size() == 0) {
            return;
        }
        int at = levelOf(entries.deadline(0), entries.tag(0));
        if (Wheel.shareSlot(at, entries.keys(), entries.size())) {
            int slot = Wheel.slotOf(at, entries.deadline(0), entries.tag(0));
            putBack(path[at], slot, entries);
            pushDownIfCrowded(path[at], slot);
        } else {
            for (int i = 0; i < entries.size(); i++) {
                add(entries.deadline(i), entries.tag(i));
            }
        }
    }

    /**
     * Moves the first entries to an empty batch, and the start beyond them. It stops once the batch has enough entries or
     * the next bucket does not fit, and closes the tree if nothing is left.
     */
    void takeFirst(Batch batch, int enough, int most) {
        while (findFirstSlot() && batch.size() < enough) {
            Wheel wheel = path[level];
            int slot = Long.numberOfTrailingZeros(wheel.occupied);
            boolean childless = wheel.children[slot] == null;
            if (childless && batch.size() + wheel.size(slot) <= most) {
                take(wheel.detach(slot), batch);
            } else if (batch.size() > 0) {
                return;
            } else if (childless && (level == bottom || storage.isInOrder(wheel.buckets[slot]))) {
                take(wheel.detachPiece(storage, slot), batch);
                if (wheel.size(slot) > 0) {
                    long[] next = storage.firstChunk(wheel.buckets[slot]);
                    startAt(next[0], next[1]);
                    return;
                }
            } else {
                pushDown(wheel, slot);
                descend(slot);
            }
        }
    }

    /** Appends a bucket that has left its wheel to a batch. */
    void take(long bucket, Batch batch) {
        size -= Buckets.size(bucket);
        moved += Buckets.size(bucket);
        storage.copy(bucket, batch);
        storage.free(bucket);
    }

    /** Returns entries to the slot that they were taken from. */
    void putBack(Wheel wheel, int slot, Batch entries) {
        wheel.addAll(storage, slot, entries.keys(), entries.size());
        size += entries.size();
    }

    /** Removes a wheel if it is empty and not on the path, and then its parent likewise. */
    void prune(Wheel from) {
        Wheel wheel = from;
        while (wheel.occupied == 0 && (wheel.level < level || wheel != path[wheel.level])) {
            wheel = wheels.remove(wheel);
        }
    }

    /** Returns the level of the path on which a key belongs. */
    private int levelOf(long deadline, long tag) {
        return Math.max(level, Wheel.levelOf(deadline ^ startDeadline, tag ^ startTag));
    }

    private void startAt(long deadline, long tag) {
        startDeadline = deadline;
        startTag = tag & tieMask;
    }

    private void close() {
        startDeadline = Long.MAX_VALUE;
        startTag = Long.MAX_VALUE;
    }

    private void descend(int slot) {
        path[level - 1] = wheels.child(path[level], slot);
        level--;
    }

    /** Climbs out of empty wheels, and moves the start to the first occupied slot. Without one, it closes the tree. */
    private boolean findFirstSlot() {
        while (path[level].occupied == 0) {
            if (level == Wheel.TOP_LEVEL) {
                close();
                return false;
            }
            wheels.remove(path[level++]);
        }
        int shift = Wheel.shift(level);
        long above = -(long) Wheel.SLOTS << shift;
        long digit = (long) Long.numberOfTrailingZeros(path[level].occupied) << shift;
        if (level >= Wheel.SEQUENCE_LEVELS) {
            startAt((((startDeadline ^ Long.MIN_VALUE) & above) | digit) ^ Long.MIN_VALUE, 0);
        } else {
            startTag = (startTag & above) | digit;
        }
        return true;
    }

    /** A bucket that is in order may be longer, since it will most likely never have to be spread. */
    private void pushDownIfCrowded(Wheel wheel, int slot) {
        int limit = Buckets.mayBeInOrder(wheel.buckets[slot]) ? LONGER_IN_ORDER * crowded : crowded;
        if (wheel.size(slot) >= limit && wheel.level > bottom) {
            pushDown(wheel, slot);
        }
    }

    /**
     * Spreads a slot's bucket over the first wheel below it in which its keys differ. If that crowds several buckets, only
     * the fullest is pushed on, which keeps both the call and the buckets small.
     */
    private void pushDown(Wheel from, int slot) {
        long bucket = from.detach(slot);
        if (bucket == Buckets.EMPTY) {
            return;
        }
        Wheel target = wheels.child(from, slot);
        if (Buckets.size(bucket) >= Buckets.CHUNK) {
            long[] any = storage.firstChunk(bucket);
            for (int to = Math.max(bottom, storage.levelOfSpread(bucket, target.level)); target.level > to; ) {
                target = wheels.child(target, Wheel.slotOf(target.level, any[0], any[1]));
            }
        }
        moved += Buckets.size(bucket);
        pushDownIfCrowded(target, storage.spread(bucket, target));
    }
}
