package dev.timerlab.bench.harness.subject;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The JDK's binary heap. It has no index, so cancelling or moving a timer searches the whole array. */
final class JdkPriorityQueue extends JdkCollection<PriorityQueue<Owner.Keyed>> {
    JdkPriorityQueue() {
        super(new PriorityQueue<>(Owner.Keyed::compare));
    }

    @Override
    Owner.@Nullable Keyed earliest() {
        return timers.peek();
    }

    @Override
    void removeFirst() {
        timers.poll();
    }
}
