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
        Front front = queue.front;
        for (int nth = 0; nth < front.size(); nth++) {
            long deadline = front.deadline(nth);
            long tag = front.tag(nth);
            assertTrue(
                    nth == 0 || Keys.precedes(front.deadline(nth - 1), front.tag(nth - 1), deadline, tag),
                    "the front is sorted");
            assertFalse(queue.tree != null && queue.tree.covers(deadline, tag), "the front is before the tree");
            checkEntry(deadline, tag);
        }
    }

    private void checkTree() {
        WheelTree tree = queue.tree;
        if (tree != null) {
            tree.fileIntake();
            checkWheel(tree.path[Wheel.TOP_LEVEL], Wheel.TOP_LEVEL);
            assertEquals(inTree, tree.size(), "the tree's size");
            for (int level = Wheel.TOP_LEVEL; level > tree.level && level > Wheel.SEQUENCE_LEVELS; level--) {
                int slot = Wheel.slotOf(level, tree.startDeadline(), 0);
                assertSame(tree.path[level - 1], tree.path[level].children[slot], "the path leads to the start");
                assertEquals(0, tree.path[level].size(slot), "a slot on the path has no entries of its own");
            }
        }
    }

    private void checkWheel(Wheel wheel, int level) {
        wheels++;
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
            assertTrue(queue.tree.covers(entries.deadline(i), entries.tag(i)), "the tree is not before its start");
            checkEntry(entries.deadline(i), entries.tag(i));
        }
    }

    private void checkEntry(long deadline, long tag) {
        int index = Keys.index(tag);
        assertTrue(table.size() == 0 || queue.nextPollTime() <= deadline, "no entry is before the next poll");
        if (table.isCurrent(tag)) {
            assertFalse(current.get(index), "a timer has at most one current entry");
            assertEquals(table.deadline(index), deadline, "a current entry has its timer's deadline");
            current.set(index);
        } else if (deadline <= table.deadline(index)) {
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
