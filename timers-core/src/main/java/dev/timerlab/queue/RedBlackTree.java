package dev.timerlab.queue;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * An exact queue on a red-black tree (Guibas and Sedgewick, 1978), the structure of nginx's timers and Linux's
 * hrtimers.
 *
 * <p>Scheduling and moving search in logarithmic time, except for a deadline that is the latest so far. Cancelling and
 * firing need no search and rebalance in amortized constant time. The next poll time is exact and takes constant time,
 * and {@link #forEach} runs in firing order. Each level of a large tree is a cache miss. A steady state allocates
 * nothing, but growing copies every node. It belongs to one thread.
 *
 * @param <T> the payload's type
 */
public final class RedBlackTree<T> extends ClassicQueue<T> {
    /*
     * A node is named by its offset in one array. A timer goes to the right of equal deadlines, so ties keep their
     * order without a sequence number. Mirrored cases are written once, in terms of a side and its opposite.
     *
     * Invariants: the root is black; a red node has no red child; all paths down from a node meet as many black nodes.
     */

    /** The black node that stands for every missing one. It is also the root's parent, with the root on its left. */
    static final int NIL = 0;

    static final int LEFT = 0;
    static final int RIGHT = 1;
    private static final int DEADLINE = 2;
    private static final int PARENT = 4;
    private static final int COLOUR = 5;
    private static final int NODE = 6;

    private static final int BLACK = 0;
    private static final int RED = 1;

    private int[] nodes = {};
    private int first = NIL;
    private int last = NIL;

    /** Creates an empty tree. */
    public RedBlackTree() {
        this(0);
    }

    /**
     * Creates an empty tree with room for a number of timers.
     *
     * @param initialCapacity the number of timers to make room for
     */
    public RedBlackTree(int initialCapacity) {
        super(initialCapacity);
        reserve();
        IntArrays.setLong(nodes, NIL + DEADLINE, Long.MAX_VALUE);
    }

    @Override
    public long nextPollTime() {
        return key(first);
    }

    /** Visits the payloads in firing order. */
    @Override
    public void forEach(Consumer<? super T> action) {
        Objects.requireNonNull(action, "action");
        for (int node = first; node != NIL; node = successor(node)) {
            visit(indexOf(node), action);
        }
    }

    @Override
    protected void insert(int index, long deadline) {
        int node = nodeOf(index);
        IntArrays.setLong(nodes, node + DEADLINE, deadline);
        nodes[node + LEFT] = NIL;
        nodes[node + RIGHT] = NIL;
        paint(node, RED);

        int parent = NIL;
        int side = LEFT;
        int start = deadline >= key(last) ? last : child(NIL, LEFT);
        for (int at = start; at != NIL; at = child(at, side)) {
            parent = at;
            side = deadline < key(at) ? LEFT : RIGHT;
        }
        attach(parent, side, node);
        if (parent == first && side == LEFT) {
            first = node;
        }
        if (parent == last && (side == RIGHT || last == NIL)) {
            last = node;
        }
        separateReds(node);
    }

    @Override
    protected void remove(int index) {
        int node = nodeOf(index);
        if (node == first) {
            first = neighbourOfEnd(node, RIGHT);
        }
        if (node == last) {
            last = neighbourOfEnd(node, LEFT);
        }
        if (child(node, LEFT) == NIL || child(node, RIGHT) == NIL) {
            cut(node);
            return;
        }
        // The tree is rebalanced with the node still in it, and then the successor takes over its place and colour.
        int heir = successor(node);
        cut(heir);
        attach(parent(node), sideOf(node), heir);
        attach(heir, LEFT, child(node, LEFT));
        attach(heir, RIGHT, child(node, RIGHT));
        paint(heir, nodes[node + COLOUR]);
    }

    @Override
    protected int first(long now) {
        return key(first) > now || first == NIL ? NONE : indexOf(first);
    }

    @Override
    protected void removeAll() {
        attach(NIL, LEFT, NIL);
        first = NIL;
        last = NIL;
    }

    @Override
    protected void resize(int indices) {
        nodes = Arrays.copyOf(nodes, nodeOf(indices));
    }

    /** Restores the invariants above a red node whose parent may be red too. */
    private void separateReds(int from) {
        int node = from;
        while (isRed(parent(node))) {
            int parent = parent(node);
            int grandparent = parent(parent);
            int uncle = child(grandparent, opposite(sideOf(parent)));
            paint(grandparent, RED);
            if (!isRed(uncle)) {
                paint(liftMiddle(node), BLACK);
                return;
            }
            paint(parent, BLACK);
            paint(uncle, BLACK);
            node = grandparent;
        }
        paint(child(NIL, LEFT), BLACK);
    }

    /** Takes out a node that has at most one child. Such a child is a red leaf. */
    private void cut(int node) {
        int only = child(node, LEFT) != NIL ? child(node, LEFT) : child(node, RIGHT);
        int parent = parent(node);
        int side = sideOf(node);
        attach(parent, side, only);
        if (only != NIL) {
            paint(only, BLACK);
        } else if (!isRed(node)) {
            restoreBlackHeight(parent, side);
        }
    }

    /** Restores the invariants when the paths down one side of a node are a black node short. */
    private void restoreBlackHeight(int from, int shortSide) {
        int side = shortSide;
        for (int node = from; node != NIL; node = parent(node)) {
            int sibling = child(node, opposite(side));
            if (isRed(sibling)) {
                lift(sibling);
                paint(sibling, BLACK);
                paint(node, RED);
                sibling = child(node, opposite(side));
            }
            int outer = child(sibling, opposite(side));
            int nephew = isRed(outer) ? outer : child(sibling, side);
            if (isRed(nephew)) {
                int top = liftMiddle(nephew);
                paint(top, nodes[node + COLOUR]);
                paint(child(top, LEFT), BLACK);
                paint(child(top, RIGHT), BLACK);
                return;
            }
            paint(sibling, RED);
            if (isRed(node)) {
                paint(node, BLACK);
                return;
            }
            side = sideOf(node);
        }
    }

    /** Of a node, its parent and its grandparent, makes the middle one in order the parent of the others. */
    private int liftMiddle(int node) {
        int middle = parent(node);
        if (sideOf(node) != sideOf(middle)) {
            middle = node;
            lift(middle);
        }
        lift(middle);
        return middle;
    }

    /** Rotates a node above its parent. */
    private void lift(int node) {
        int parent = parent(node);
        int side = sideOf(node);
        attach(parent(parent), sideOf(parent), node);
        attach(parent, side, child(node, opposite(side)));
        attach(node, opposite(side), parent);
    }

    /** The first and the last node have at most a leaf on their inward side. */
    private int neighbourOfEnd(int end, int inward) {
        return child(end, inward) != NIL ? child(end, inward) : parent(end);
    }

    private int successor(int node) {
        int at = child(node, RIGHT);
        if (at != NIL) {
            while (child(at, LEFT) != NIL) {
                at = child(at, LEFT);
            }
            return at;
        }
        at = node;
        while (sideOf(at) == RIGHT) {
            at = parent(at);
        }
        return parent(at);
    }

    private void attach(int parent, int side, int node) {
        nodes[parent + side] = node;
        nodes[node + PARENT] = parent;
    }

    private void paint(int node, int colour) {
        nodes[node + COLOUR] = colour;
    }

    private int sideOf(int node) {
        return child(parent(node), RIGHT) == node ? RIGHT : LEFT;
    }

    int child(int node, int side) {
        return nodes[node + side];
    }

    int parent(int node) {
        return nodes[node + PARENT];
    }

    boolean isRed(int node) {
        return nodes[node + COLOUR] == RED;
    }

    long key(int node) {
        return IntArrays.getLong(nodes, node + DEADLINE);
    }

    static int indexOf(int node) {
        return node / NODE - 1;
    }

    private static int nodeOf(int index) {
        return (index + 1) * NODE;
    }

    private static int opposite(int side) {
        return side ^ 1;
    }
}
