package dev.timerlab.queue;

import static dev.timerlab.queue.RedBlackTree.LEFT;
import static dev.timerlab.queue.RedBlackTree.NIL;
import static dev.timerlab.queue.RedBlackTree.RIGHT;
import static dev.timerlab.queue.SkipList.HEAD;
import static dev.timerlab.queue.TimerTable.NONE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The rules of each classic structure, checked against the records in its table. */
final class Invariants {
    private Invariants() {}

    static void check(ClassicQueue<?> queue) {
        if (queue instanceof RedBlackTree<?> tree) {
            checkTree(tree);
        } else if (queue instanceof IndexedHeap<?> heap) {
            checkHeap(heap);
        } else if (queue instanceof SkipList<?> list) {
            checkSkipList(list);
        } else {
            checkWheel((CoarseWheel<?>) queue);
        }
    }

    /** The nodes on one level of a skip list, whose links are checked on the way. */
    static List<Integer> level(SkipList<?> list, int level) {
        List<Integer> nodes = new ArrayList<>();
        int node = HEAD;
        do {
            assertEquals(node, list.previous(list.next(node, level), level), "backward link");
            node = list.next(node, level);
            nodes.add(node);
        } while (node != HEAD);
        return nodes.subList(0, nodes.size() - 1);
    }

    private static void checkTree(RedBlackTree<?> tree) {
        int root = tree.child(NIL, LEFT);
        assertFalse(tree.isRed(NIL) || tree.isRed(root), "the root and the missing nodes are black");
        List<Integer> indices = new ArrayList<>();
        blackHeight(tree, root, NIL, indices);
        checkSorted(tree, indices);
    }

    private static int blackHeight(RedBlackTree<?> tree, int node, int parent, List<Integer> indices) {
        if (node == NIL) {
            return 0;
        }
        assertEquals(parent, tree.parent(node), "parent link");
        assertFalse(tree.isRed(node) && tree.isRed(parent), "a red node has no red child");
        assertEquals(tree.table.deadline(RedBlackTree.indexOf(node)), tree.key(node), "key");
        int height = blackHeight(tree, tree.child(node, LEFT), node, indices);
        indices.add(RedBlackTree.indexOf(node));
        assertEquals(height, blackHeight(tree, tree.child(node, RIGHT), node, indices), "black height");
        return tree.isRed(node) ? height : height + 1;
    }

    private static void checkHeap(IndexedHeap<?> heap) {
        int arity = heap instanceof BinaryHeap ? 2 : 4;
        assertEquals(heap.size(), heap.count);
        for (int position = 0; position < heap.count; position++) {
            int index = heap.indices[position];
            assertTrue(heap.table.isPending(index), "only pending timers have entries");
            assertEquals(position, heap.positions[index], "position");
            assertEquals(heap.table.deadline(index), heap.deadlines[position], "key");
            int parent = heap.indices[(position - 1) / arity];
            assertTrue(firingOrder(heap).compare(parent, index) <= 0, "heap order");
        }
        for (int position = heap.count; position < heap.deadlines.length; position++) {
            assertEquals(Long.MAX_VALUE, heap.deadlines[position], "vacant position");
        }
        assertEquals(heap.deadlines[0], heap.nextPollTime(), "the next poll time is exact");
    }

    private static void checkSkipList(SkipList<?> list) {
        List<Integer> bottom = level(list, 0);
        bottom.forEach(node -> assertEquals(list.table.deadline(list.indexOf(node)), list.key(node), "key"));
        checkSorted(list, bottom.stream().map(list::indexOf).toList());
        for (int level = 1; level < SkipList.MAX_HEIGHT; level++) {
            int below = level;
            assertEquals(
                    bottom.stream().filter(node -> list.height(node) > below).toList(),
                    level(list, level),
                    "a level has the nodes that reach it");
        }
    }

    private static void checkWheel(CoarseWheel<?> wheel) {
        SlotLists lists = wheel.lists;
        List<Integer> indices = ring(lists, lists.ready);
        for (int slot = lists.nextOccupied(0); slot != NONE; slot = lists.nextOccupied(slot + 1)) {
            List<Integer> members = ring(lists, slot);
            assertFalse(members.isEmpty(), "a slot whose bit is set has a timer");
            long tick = wheel.tickOf(slot);
            assertTrue(tick > wheel.cursor, "a slot comes up after the cursor");
            assertTrue(tick >= wheel.tickOf(wheel.firstSlot()), "the first slot comes up first");
            for (int index : members) {
                assertTrue(tick <= wheel.table.deadline(index) >> wheel.tickShift, "a slot comes up in time");
            }
            indices.addAll(members);
        }
        indices.sort(firingOrder(wheel));
        assertEquals(pending(wheel), indices, "each timer is ready, or in one slot whose bit is set");
    }

    private static List<Integer> ring(SlotLists lists, int head) {
        List<Integer> indices = new ArrayList<>();
        for (int node = head; ; node = lists.next(node)) {
            assertEquals(node, lists.previous(lists.next(node)), "backward link");
            if (lists.next(node) == head) {
                return indices;
            }
            indices.add(lists.indexOf(lists.next(node)));
        }
    }

    /** Checks that a structure, its forEach and its next poll time all follow the firing order. */
    private static void checkSorted(ClassicQueue<?> queue, List<Integer> indices) {
        assertEquals(pending(queue), indices, "firing order");
        List<Object> visited = new ArrayList<>();
        queue.forEach(visited::add);
        assertEquals(indices.stream().map(queue.table::payload).toList(), visited, "order of forEach");
        long first = indices.isEmpty() ? Long.MAX_VALUE : queue.table.deadline(indices.get(0));
        assertEquals(first, queue.nextPollTime(), "the next poll time is exact");
    }

    private static List<Integer> pending(ClassicQueue<?> queue) {
        return IntStream.range(0, queue.table.capacity())
                .filter(queue.table::isPending)
                .boxed()
                .sorted(firingOrder(queue))
                .toList();
    }

    private static Comparator<Integer> firingOrder(ClassicQueue<?> queue) {
        return Comparator.<Integer>comparingLong(queue.table::deadline).thenComparingLong(queue.table::tag);
    }
}
