package com.example;

import dev.timerlab.queue.ClassicQueue;
import java.util.Arrays;
import java.util.Map;

/**
 * The pairing heap of M. L. Fredman, R. Sedgewick, D. D. Sleator and R. E. Tarjan, Algorithmica 1, 1986.
 *
 * <p>It is one tree, in which every timer precedes its children. An insertion links the new timer with the root, and leaves
 * all the work to a removal, which combines the removed timer's children into one tree.
 *
 * @param <T> the payload's type
 */
public final class PairingHeap<T> extends ClassicQueue<T> {
    private final boolean multipass;
    private int[] firstChild = {};
    private int[] nextSibling = {};

    /** The previous sibling, or for a first child its parent. */
    private int[] before = {};

    /** Room for the trees that are being combined. */
    private int[] trees = {};

    private int root = NONE;

    /**
     * Creates an empty queue.
     *
     * @param settings {@code pairing} is one of the paper's ways to combine children: {@code two-pass}, the default, or
     *     {@code multipass}
     */
    public PairingHeap(Map<String, String> settings) {
        Settings.requireOnly(settings, "pairing");
        multipass = switch (settings.getOrDefault("pairing", "two-pass")) {
            case "two-pass" -> false;
            case "multipass" -> true;
            default -> throw new IllegalArgumentException("pairing must be two-pass or multipass");
        };
    }

    @Override
    protected void resize(int capacity) {
        int[] newFirstChild = Arrays.copyOf(firstChild, capacity);
        int[] newNextSibling = Arrays.copyOf(nextSibling, capacity);
        int[] newBefore = Arrays.copyOf(before, capacity);
        trees = new int[capacity];
        firstChild = newFirstChild;
        nextSibling = newNextSibling;
        before = newBefore;
    }

    @Override
    protected int first(long now) {
        return root;
    }

    @Override
    protected void insert(int timer, long deadline) {
        firstChild[timer] = NONE;
        root = link(root, timer);
    }

    @Override
    protected void remove(int timer) {
        cut(timer);
        root = link(root, combineChildren(timer));
    }

    /** A timer that moves earlier still precedes its children, so it keeps them. */
    @Override
    protected void move(int timer, long deadline) {
        if (deadline < deadlineAt(timer)) {
            cut(timer);
            setDeadline(timer, deadline);
            root = link(root, timer);
        } else {
            super.move(timer, deadline);
        }
    }

    /** Makes the later of two roots the first child of the earlier, and returns the earlier. */
    private int link(int one, int other) {
        if (one == NONE || other == NONE) {
            return one == NONE ? other : one;
        }
        int parent = precedes(one, other) ? one : other;
        int child = parent == one ? other : one;
        nextSibling[child] = firstChild[parent];
        if (firstChild[parent] != NONE) {
            before[firstChild[parent]] = child;
        }
        firstChild[parent] = child;
        before[child] = parent;
        return parent;
    }

    /** Takes a timer and its descendants out of the tree. */
    private void cut(int timer) {
        if (timer == root) {
            root = NONE;
            return;
        }
        if (firstChild[before[timer]] == timer) {
            firstChild[before[timer]] = nextSibling[timer];
        } else {
            nextSibling[before[timer]] = nextSibling[timer];
        }
        if (nextSibling[timer] != NONE) {
            before[nextSibling[timer]] = before[timer];
        }
    }

    /** Links the children in pairs. Multipass repeats that, and two-pass links what is left from the last to the first. */
    private int combineChildren(int parent) {
        int count = 0;
        for (int child = firstChild[parent]; child != NONE; child = nextSibling[child]) {
            trees[count++] = child;
        }
        do {
            for (int i = 0; i < count; i += 2) {
                trees[i / 2] = link(trees[i], i + 1 < count ? trees[i + 1] : NONE);
            }
            count = (count + 1) / 2;
        } while (multipass && count > 1);
        int combined = NONE;
        while (count > 0) {
            combined = link(trees[--count], combined);
        }
        return combined;
    }
}
