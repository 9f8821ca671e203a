package dev.timerlab.bench.harness.subject;

import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The JDK's red-black tree, {@code TreeMap}, through its set view: the owners are the keys, so nothing is boxed. */
final class JdkTreeMap extends JdkCollection<TreeSet<Owner.Keyed>> {
    JdkTreeMap() {
        super(new TreeSet<>(Owner.Keyed::compare));
    }

    @Override
    Owner.@Nullable Keyed earliest() {
        return timers.isEmpty() ? null : timers.first();
    }

    @Override
    void removeFirst() {
        timers.pollFirst();
    }
}
