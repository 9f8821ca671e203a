package dev.timerlab.bench.harness.subject;

import org.jspecify.annotations.Nullable;

/** An unordered linked list, as in event loops with few timers. It is cheap to change, and scanned to wait or fire. */
final class UnsortedList extends OrderedSubject<UnsortedList.Node> {
    /** A node of a circular list. Outside the list it is linked to itself. */
    static final class Node extends Owner.Keyed {
        private Node previous = this;
        private Node next = this;

        Node(int number) {
            super(number);
        }
    }

    private final Node head = new Node(-1);
    private int size;

    @Override
    Node newOwner(int number) {
        return new Node(number);
    }

    @Override
    void armOwner(Node node, long deadline) {
        setKey(node, deadline);
        if (node.next == node) {
            node.previous = head;
            node.next = head.next;
            head.next.previous = node;
            head.next = node;
            size++;
        }
    }

    @Override
    boolean cancelOwner(Node node) {
        if (node.next == node) {
            return false;
        }
        node.previous.next = node.next;
        node.next.previous = node.previous;
        node.previous = node;
        node.next = node;
        size--;
        return true;
    }

    @Override
    @Nullable
    Node earliest() {
        Node earliest = null;
        for (Node node = head.next; node != head; node = node.next) {
            if (earliest == null || Owner.Keyed.compare(node, earliest) < 0) {
                earliest = node;
            }
        }
        return earliest;
    }

    @Override
    void removeEarliest(Node node) {
        cancelOwner(node);
    }

    @Override
    public int size() {
        return size;
    }
}
