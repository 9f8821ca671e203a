package dev.timerlab.queue;

import static dev.timerlab.queue.TimerTable.NONE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.BitSet;

/** The invariants that {@link RadixWheel} and its parts state, checked against the records in its table. */
final class RadixInvariants {
    private final RadixWheel<?> queue;
    private final TimerTable<?> table;
    private final BitSet filed = new BitSet();

    private int largestBucket;
    private int wheels;

    private RadixInvariants(RadixWheel<?> queue) {
        this.queue = queue;
        this.table = queue.table;
    }

    static RadixInvariants check(RadixWheel<?> queue) {
        RadixInvariants walk = new RadixInvariants(queue);
        walk.checkLane(queue.lane);
        walk.checkHeap(queue.heap);
        if (!queue.tree.isEmpty()) {
            walk.checkWheel(queue.tree.wheels[queue.tree.root], NONE);
        }
        for (int index = 0; index < queue.table.capacity(); index++) {
            assertEquals(walk.filed.get(index), queue.table.link(index) != NONE, "a link means an entry");
            assertTrue(walk.filed.get(index) || !queue.table.isPending(index), "a pending timer has an entry");
        }
        return walk;
    }

    int largestBucket() {
        return largestBucket;
    }

    int wheels() {
        return wheels;
    }

    private void checkLane(FrontLane lane) {
        for (int nth = 0; nth < lane.size(); nth++) {
            int ticket = lane.ticket(nth);
            int before = lane.ticket(Math.max(0, nth - 1));
            assertFalse(
                    Keys.precedes(
                            lane.deadline(ticket), lane.sequence(ticket), lane.deadline(before), lane.sequence(before)),
                    "the lane is sorted");
            if (lane.index(ticket) != NONE) {
                checkFront(
                        lane.index(ticket), RadixWheel.laneLink(ticket), lane.deadline(ticket), lane.sequence(ticket));
            }
        }
    }

    private void checkHeap(FrontHeap heap) {
        for (int nth = 0; nth < heap.size(); nth++) {
            int ticket = heap.ticket(nth);
            int parent = heap.ticket((nth - 1) / 4);
            assertFalse(
                    Keys.precedes(
                            heap.deadline(ticket), heap.sequence(ticket), heap.deadline(parent), heap.sequence(parent)),
                    "heap order");
            checkFront(heap.index(ticket), RadixWheel.heapLink(ticket), heap.deadline(ticket), heap.sequence(ticket));
        }
    }

    private void checkFront(int index, int link, long deadline, long sequence) {
        assertTrue(queue.tree.startsAfter(deadline, sequence), "the front is below the bound");
        assertTrue(table.size() == 0 || queue.nextPollTime() <= deadline, "no entry is before the next poll");
        checkEntry(index, link, deadline, sequence);
    }

    private void checkWheel(Wheel wheel, int holder) {
        wheels++;
        assertEquals(holder, wheel.holder, "a wheel knows its holder");
        assertNotEquals(0, wheel.occupied, "no wheel in the tree is empty");
        for (int slot = 0; slot < Wheel.SLOTS; slot++) {
            int content = wheel.slots[slot];
            assertEquals(content != Wheel.EMPTY, ((wheel.occupied >>> slot) & 1) != 0, "the bitmap");
            if (content < 0) {
                Wheel child = queue.tree.wheels[~content];
                assertEquals(slot, wheel.slotOf(child.startDeadline(0), child.startSequence(0)), "a child's range");
                checkWheel(child, wheel.address(slot));
            } else if (content > 0) {
                checkBucket(wheel, slot);
            }
        }
    }

    private void checkBucket(Wheel wheel, int slot) {
        Buckets buckets = queue.tree.buckets;
        int count = 0;
        for (int end = wheel.slots[slot]; end != Wheel.EMPTY; end = buckets.withoutLast(end)) {
            int index = buckets.get(end - 1);
            assertEquals(wheel.address(slot), buckets.holder(end - 1), "a chunk knows its holder");
            assertFalse(
                    table.isPending(index) && queue.tree.startsAfter(table.deadline(index), table.sequence(index)),
                    "the tree is not below the bound");
            checkEntry(index, end - 1, wheel.startDeadline(slot), wheel.startSequence(slot));
            count++;
        }
        assertEquals(count, buckets.count(wheel.slots[slot]), "a bucket's count");
        largestBucket = Math.max(largestBucket, count);
    }

    private void checkEntry(int index, int link, long deadline, long sequence) {
        assertFalse(filed.get(index), "a record has at most one entry");
        filed.set(index);
        assertEquals(link, table.link(index), "the link locates the entry");
        long own = table.isPending(index) ? table.sequence(index) : Long.MAX_VALUE;
        assertFalse(Keys.precedes(table.deadline(index), own, deadline, sequence), "an entry is not after its record");
    }
}
