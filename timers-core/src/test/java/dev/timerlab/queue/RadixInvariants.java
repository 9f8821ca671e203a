package dev.timerlab.queue;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.BitSet;

/** The invariants that {@link RadixWheel} and its parts state, checked against the records in its table. */
final class RadixInvariants {
    private final RadixWheel<?> queue;
    private final TimerTable<?> table;
    private final BitSet current = new BitSet();
    private final BitSet earlyEnough = new BitSet();
    /** The slot taken on each level on the way to the bucket that is being checked. */
    private final int[] slots = new int[Wheel.TOP_LEVEL + 1];

    private int inTree;
    private int largestBucket;
    private int wheels;

    private RadixInvariants(RadixWheel<?> queue) {
        this.queue = queue;
        this.table = queue.table;
    }

    static RadixInvariants check(RadixWheel<?> queue) {
        RadixInvariants walk = new RadixInvariants(queue);
        if (!queue.entriesDropped) {
            walk.checkFront();
            walk.checkTree();
            walk.checkRecords();
        }
        return walk;
    }

    int largestBucket() {
        return largestBucket;
    }

    int wheels() {
        return wheels;
    }

    private void checkFront() {
        Entry previous = null;
        for (Entry entry : Entry.in(queue.front)) {
            assertTrue(previous == null || ordered(previous).compareTo(ordered(entry)) <= 0, "the front is sorted");
            assertTrue(
                    !queue.tree.covers(entry.deadline(), entry.tag())
                            || (queue.resolution() > 1 && entry.deadline() == queue.tree.startDeadline()),
                    "the front is before the tree");
            checkEntry(entry.deadline(), entry.tag());
            previous = entry;
        }
    }

    /** Leaves out what the firing order ignores. */
    private Entry ordered(Entry entry) {
        return new Entry(entry.deadline(), entry.tag() & Keys.tieMask(queue.resolution()));
    }

    private void checkTree() {
        WheelTree tree = queue.tree;
        Entry.in(queue.intake).forEach(entry -> checkCovered(entry.deadline(), entry.tag()));
        checkWheel(tree.path[Wheel.TOP_LEVEL], Wheel.TOP_LEVEL);
        assertEquals(inTree, tree.size(), "the tree's size");
        assertEquals(wheels, tree.wheels.size(), "the wheels in the tree");
        for (int level = Wheel.TOP_LEVEL; level > tree.level && level > Wheel.SEQUENCE_LEVELS; level--) {
            int slot = Wheel.slotOf(level, tree.startDeadline(), 0);
            assertSame(tree.path[level - 1], tree.path[level].children[slot], "the path leads to the start");
            assertEquals(0, tree.path[level].size(slot), "a slot on the path has no entries of its own");
        }
    }

    private void checkWheel(Wheel wheel, int level) {
        wheels++;
        assertEquals(level, wheel.level, "a wheel's level");
        assertSame(wheel, queue.tree.wheels.get(wheel.number), "a wheel's number");
        assertTrue(
                wheel.occupied != 0 || (level >= queue.tree.level && wheel == queue.tree.path[level]),
                "only the path has an empty wheel");
        for (int slot = 0; slot < Wheel.SLOTS; slot++) {
            Wheel child = wheel.children[slot];
            assertEquals(child != null || wheel.size(slot) > 0, ((wheel.occupied >>> slot) & 1) != 0, "the bitmap");
            slots[level] = slot;
            if (wheel.size(slot) > 0) {
                checkBucket(wheel.buckets[slot], level);
            }
            if (child != null) {
                checkWheel(child, level - 1);
            }
        }
    }

    private void checkBucket(long bucket, int level) {
        Batch entries = new Batch();
        queue.tree.storage.copy(bucket, entries);
        inTree += entries.size();
        largestBucket = Math.max(largestBucket, entries.size());
        for (int i = 0; i < entries.size(); i++) {
            for (int above = level; above <= Wheel.TOP_LEVEL; above++) {
                assertEquals(slots[above], Wheel.slotOf(above, entries.deadline(i), entries.tag(i)), "an entry's slot");
            }
            checkCovered(entries.deadline(i), entries.tag(i));
        }
        assertTrue(
                !queue.tree.storage.isInOrder(bucket)
                        || Keys.areInOrder(entries.keys(), 2 * entries.size(), Keys.tieMask(queue.resolution())),
                "a bucket that counts as in order is so");
    }

    private void checkCovered(long deadline, long tag) {
        assertTrue(queue.tree.covers(deadline, tag), "the tree is not before its start");
        checkEntry(deadline, tag);
    }

    private void checkEntry(long deadline, long tag) {
        int index = Keys.index(tag);
        long due = table.deadline(index) | (queue.resolution() - 1);
        assertTrue(table.size() == 0 || queue.nextPollTime() <= deadline, "no entry is before the next poll");
        if (table.isCurrent(tag)) {
            assertFalse(current.get(index), "a timer has at most one current entry");
            assertEquals(due, deadline, "a current entry has its timer's deadline");
            current.set(index);
        } else if (deadline <= due) {
            earlyEnough.set(index);
        }
    }

    private void checkRecords() {
        for (int index = 0; index < table.capacity(); index++) {
            if (table.isMarked(index)) {
                assertTrue(earlyEnough.get(index), "a marked record has an outdated entry that is early enough");
            } else {
                assertEquals(table.isPending(index), current.get(index), "any other timer has a current entry");
            }
        }
    }
}
