package dev.timerlab.queue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The wheels of a {@link WheelTree}, which it links and unlinks. Those in the tree are numbered from 0, the root. */
final class WheelPool {
    private static final int MOST_SPARES = 256;

    /** The wheels in the tree, and then the spare ones. */
    private final List<Wheel> wheels = new ArrayList<>(List.of(new Wheel()));

    private int inTree = 1;

    /** Counts the wheels in the tree. */
    int size() {
        return inTree;
    }

    Wheel get(int number) {
        return wheels.get(number);
    }

    /** Keeps only the root, and empties it. */
    void clear() {
        while (wheels.size() > 1) {
            wheels.remove(wheels.size() - 1);
        }
        inTree = 1;
        Wheel root = wheels.get(0);
        Arrays.fill(root.buckets, Buckets.EMPTY);
        Arrays.fill(root.children, null);
        root.occupied = 0;
    }

    /** Returns a slot's child, which is added if there is none. */
    Wheel child(Wheel parent, int slot) {
        Wheel child = parent.children[slot];
        if (child == null) {
            if (inTree == wheels.size()) {
                wheels.add(new Wheel());
            }
            child = wheels.get(inTree);
            child.number = inTree++;
            child.parent = parent;
            child.slotInParent = slot;
            child.level = parent.level - 1;
            parent.children[slot] = child;
            parent.occupied |= 1L << slot;
        }
        return child;
    }

    /** Takes an empty wheel out of the tree, and returns its parent. The last wheel gets its number. */
    Wheel remove(Wheel empty) {
        Wheel parent = Objects.requireNonNull(empty.parent);
        empty.parent = null;
        parent.children[empty.slotInParent] = null;
        if (parent.size(empty.slotInParent) == 0) {
            parent.occupied &= ~(1L << empty.slotInParent);
        }
        Wheel last = wheels.set(--inTree, empty);
        last.number = empty.number;
        wheels.set(last.number, last);
        if (wheels.size() > inTree + MOST_SPARES) {
            wheels.remove(wheels.size() - 1);
        }
        return parent;
    }
}
