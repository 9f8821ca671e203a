package dev.timerlab.bench.harness.subject;

import io.netty.util.internal.DefaultPriorityQueue;
import io.netty.util.internal.PriorityQueueNode;
import org.jspecify.annotations.Nullable;

/** The binary heap behind Netty's event loops. The owner is the node, so there is no handle to follow. */
final class NettyHeap extends OrderedSubject<NettyHeap.Node> {
    static class Node extends Owner.Keyed implements PriorityQueueNode {
        private int position = INDEX_NOT_IN_QUEUE;

        Node(int number) {
            super(number);
        }

        @Override
        public int priorityQueueIndex(DefaultPriorityQueue<?> queue) {
            return position;
        }

        @Override
        public void priorityQueueIndex(DefaultPriorityQueue<?> queue, int index) {
            position = index;
        }
    }

    private final DefaultPriorityQueue<Node> heap = new DefaultPriorityQueue<>(Owner.Keyed::compare, 16);

    @Override
    Node newOwner(int number) {
        return new Node(number);
    }

    @Override
    void armOwner(Node node, long deadline) {
        setKey(node, deadline);
        if (node.position == PriorityQueueNode.INDEX_NOT_IN_QUEUE) {
            heap.offer(node);
        } else {
            heap.priorityChanged(node);
        }
    }

    @Override
    boolean cancelOwner(Node node) {
        return heap.removeTyped(node);
    }

    @Override
    @Nullable
    Node earliest() {
        return heap.peek();
    }

    @Override
    void removeEarliest(Node node) {
        heap.poll();
    }

    @Override
    public int size() {
        return heap.size();
    }
}
