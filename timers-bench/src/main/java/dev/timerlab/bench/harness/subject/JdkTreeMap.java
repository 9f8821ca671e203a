package dev.timerlab.bench.harness.subject;

import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The JDK's red-black tree, {@code TreeMap}, through its set view: the owners are the keys, so nothing is boxed. */
final class JdkTreeMap extends JdkCollection<TreeSet<Owner.Keyed>> {
    /** The earliest timer, or null if it must be looked up. It saves every turn two walks down the tree. */
    private Owner.@Nullable Keyed first;

    JdkTreeMap() {
        super(new TreeSet<>(Owner.Keyed::compare));
    }

    @Override
    void armOwner(Owner.Keyed owner, long deadline) {
        super.armOwner(owner, deadline);
        if (first != null && deadline < first.deadline) {
            first = owner;
        }
    }

    @Override
    boolean cancelOwner(Owner.Keyed owner) {
        if (owner == first) {
            first = null;
        }
        return super.cancelOwner(owner);
    }

    @Override
    Owner.@Nullable Keyed earliest() {
        if (first == null && !timers.isEmpty()) {
            first = timers.first();
        }
        return first;
    }

    @Override
    void removeFirst() {
        timers.pollFirst();
        first = null;
    }
}
