package dev.timerlab.queue;

import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * An exact queue on a skip list (Pugh, 1990), the structure of DPDK's timers.
 *
 * <p>Scheduling and moving search in expected logarithmic time, except for a deadline that is the latest so far. Every
 * level is linked both ways, so cancelling and firing take expected constant time. The next poll time is exact and
 * takes constant time, and {@link #forEach} runs in firing order. A search visits more nodes than a tree's does, and in
 * a large list most are cache misses. A steady state allocates nothing, but growing copies every node. It belongs to
 * one thread.
 *
 * @param <T> the payload's type
 */
public final class SkipList<T> extends ClassicQueue<T> {
    /*
     * A node is named by its offset in one array: a header, then two links for each of its levels. Each index of the
     * table has one node, and so one height, for all its timers. Heights are still independent of deadlines. A timer
     * goes after equal deadlines, so ties keep their order without a sequence number.
     */

    /** The node of full height at which each level begins and ends. */
    static final int HEAD = 0;

    /** A quarter of the nodes on a level reach the next, so this many suit the largest queue. */
    static final int MAX_HEIGHT = 14;

    private static final int INDEX = 0;
    private static final int HEIGHT = 1;
    private static final int DEADLINE = 2;
    private static final int NEXT = 4;
    private static final int PREVIOUS = 5;

    private final SplittableRandom random;

    private int[] nodes = {};
    /** For each index, its node; and at the end, the length of all nodes. */
    private int[] starts = {length(MAX_HEIGHT)};
    /** The height of the tallest node but the head, at which a search begins. */
    private int tallest;

    /** Creates an empty list with a fixed seed. */
    public SkipList() {
        this(0);
    }

    /**
     * Creates an empty list with a fixed seed and room for a number of timers.
     *
     * @param initialCapacity the number of timers to make room for
     */
    public SkipList(int initialCapacity) {
        this(initialCapacity, 0);
    }

    /**
     * Creates an empty list.
     *
     * @param initialCapacity the number of timers to make room for
     * @param seed decides the nodes' heights, which affect speed and never order
     */
    public SkipList(int initialCapacity, long seed) {
        super(initialCapacity);
        random = new SplittableRandom(seed);
        reserve();
        IntArrays.setLong(nodes, HEAD + DEADLINE, Long.MAX_VALUE);
        removeAll();
    }

    @Override
    public long nextPollTime() {
        return key(next(HEAD, 0));
    }

    /** Visits the payloads in firing order. */
    @Override
    public void forEach(Consumer<? super T> action) {
        Objects.requireNonNull(action, "action");
        for (int node = next(HEAD, 0); node != HEAD; node = next(node, 0)) {
            visit(indexOf(node), action);
        }
    }

    @Override
    protected void insert(int index, long deadline) {
        int node = starts[index];
        int height = height(node);
        tallest = Math.max(tallest, height);
        IntArrays.setLong(nodes, node + DEADLINE, deadline);
        if (deadline >= key(previous(HEAD, 0))) {
            for (int level = 0; level < height; level++) {
                join(previous(HEAD, level), node, level);
                join(node, HEAD, level);
            }
            return;
        }
        // The deadline is below the maximum, which is the head's, so every level's walk ends by itself.
        int before = HEAD;
        for (int level = tallest - 1; level >= 0; level--) {
            int after = next(before, level);
            while (key(after) <= deadline) {
                before = after;
                after = next(before, level);
            }
            if (level < height) {
                join(before, node, level);
                join(node, after, level);
            }
        }
    }

    @Override
    protected void remove(int index) {
        int node = starts[index];
        for (int level = height(node) - 1; level >= 0; level--) {
            join(previous(node, level), next(node, level), level);
        }
    }

    @Override
    protected int first(long now) {
        int first = next(HEAD, 0);
        return key(first) > now || first == HEAD ? NONE : indexOf(first);
    }

    @Override
    protected void removeAll() {
        for (int level = 0; level < MAX_HEIGHT; level++) {
            join(HEAD, HEAD, level);
        }
        tallest = 0;
    }

    @Override
    protected void resize(int indices) {
        int known = Math.min(indices, starts.length - 1);
        int[] newStarts = Arrays.copyOf(starts, indices + 1);
        for (int index = known; index < indices; index++) {
            int height = Math.min(MAX_HEIGHT, 1 + Integer.numberOfTrailingZeros(random.nextInt()) / 2);
            newStarts[index + 1] = newStarts[index] + length(height);
        }
        nodes = Arrays.copyOf(nodes, newStarts[indices]);
        starts = newStarts;
        for (int index = known; index < indices; index++) {
            nodes[starts[index] + INDEX] = index;
            nodes[starts[index] + HEIGHT] = (starts[index + 1] - starts[index] - NEXT) / 2;
        }
    }

    private void join(int before, int after, int level) {
        nodes[before + NEXT + 2 * level] = after;
        nodes[after + PREVIOUS + 2 * level] = before;
    }

    int next(int node, int level) {
        return nodes[node + NEXT + 2 * level];
    }

    int previous(int node, int level) {
        return nodes[node + PREVIOUS + 2 * level];
    }

    int height(int node) {
        return nodes[node + HEIGHT];
    }

    int indexOf(int node) {
        return nodes[node + INDEX];
    }

    long key(int node) {
        return IntArrays.getLong(nodes, node + DEADLINE);
    }

    private static int length(int height) {
        return NEXT + 2 * height;
    }
}
