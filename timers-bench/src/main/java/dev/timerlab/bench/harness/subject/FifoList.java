package dev.timerlab.bench.harness.subject;

import static java.util.Objects.requireNonNull;

import io.netty.util.internal.DefaultPriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * What people write by hand when all timeouts have one duration: a linked list of owners in the order of their deadlines.
 * A new deadline is then the latest, so every operation takes constant time. One that belongs more than a few places from
 * the tail goes to Netty's heap instead, so the subject is exact on any load.
 */
final class FifoList extends OrderedSubject<FifoList.Node> {
    private static final int MOST_STEPS_FROM_TAIL = 8;

    /** A node of a circular list, or of the heap. Outside the list it has no links. */
    static final class Node extends NettyHeap.Node {
        private @Nullable Node previous;
        private @Nullable Node next;

        Node(int number) {
            super(number);
        }
    }

    private final Node ends = new Node(-1);
    private final DefaultPriorityQueue<Node> heap = new DefaultPriorityQueue<>(Owner.Keyed::compare, 16);
    private int listed;

    FifoList() {
        ends.deadline = Long.MIN_VALUE; // This stops every search from the tail.
        link(ends, ends);
    }

    @Override
    Node newOwner(int number) {
        return new Node(number);
    }

    @Override
    void armOwner(Node node, long deadline) {
        cancelOwner(node);
        setKey(node, deadline);
        Node after = ends;
        for (int step = 0; step <= MOST_STEPS_FROM_TAIL; step++) {
            Node before = requireNonNull(after.previous);
            if (before.deadline <= deadline) {
                link(before, node);
                link(node, after);
                listed++;
                return;
            }
            after = before;
        }
        heap.offer(node);
    }

    @Override
    boolean cancelOwner(Node node) {
        if (node.next == null) {
            return heap.removeTyped(node);
        }
        link(requireNonNull(node.previous), node.next);
        node.previous = null;
        node.next = null;
        listed--;
        return true;
    }

    @Override
    @Nullable
    Node earliest() {
        Node stray = heap.peek();
        Node first = requireNonNull(ends.next);
        return listed == 0 || (stray != null && Owner.Keyed.compare(stray, first) < 0) ? stray : first;
    }

    @Override
    void removeEarliest(Node node) {
        cancelOwner(node);
    }

    @Override
    public int size() {
        return listed + heap.size();
    }

    private static void link(Node before, Node after) {
        before.next = after;
        after.previous = before;
    }
}
