package dev.timerlab;

import dev.timerlab.queue.BinaryHeap;
import dev.timerlab.queue.FourAryHeap;
import dev.timerlab.queue.HashedWheel;
import dev.timerlab.queue.HierarchicalWheel;
import dev.timerlab.queue.RadixWheel;
import dev.timerlab.queue.RedBlackTree;
import dev.timerlab.queue.SkipList;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Creates timer queues with their default settings. The classes in {@code dev.timerlab.queue} take others. */
public final class TimerQueues {
    private record Entry(String name, Supplier<TimerQueue<?>> factory) {}

    private static final List<Entry> REGISTRY = List.of(
            new Entry("red-black-tree", RedBlackTree::new),
            new Entry("binary-heap", BinaryHeap::new),
            new Entry("four-ary-heap", FourAryHeap::new),
            new Entry("skip-list", SkipList::new),
            new Entry("hashed-wheel", HashedWheel::new),
            new Entry("hierarchical-wheel", HierarchicalWheel::new),
            new Entry("radix-wheel", RadixWheel::new));

    private TimerQueues() {}

    /**
     * Creates the default queue, {@code radix-wheel}: exact, and with nothing to tune.
     *
     * @param <T> the payload's type
     * @return an empty queue
     */
    public static <T> TimerQueue<T> create() {
        return new RadixWheel<>();
    }

    /**
     * Creates the default queue for timers that may fire a little late, which makes it faster. It has the coarsest tick
     * that the lateness allows, and takes time to be in nanoseconds. Timers that are due together fire in any order.
     *
     * @param <T> the payload's type
     * @param allowedLateness how long after its deadline a timer may become due; zero gives the exact queue
     * @return an empty queue
     * @throws IllegalArgumentException if the lateness is negative
     */
    public static <T> TimerQueue<T> create(Duration allowedLateness) {
        if (allowedLateness.isNegative()) {
            throw new IllegalArgumentException("the allowed lateness must not be negative: " + allowedLateness);
        }
        // A timer is at most a tick less one nanosecond late.
        return new RadixWheel<>(0, Deadlines.after(TimeUnit.NANOSECONDS.convert(allowedLateness), 1));
    }

    /**
     * Creates a queue by name.
     *
     * @param <T> the payload's type
     * @param name one of {@link #names}
     * @return an empty queue
     * @throws IllegalArgumentException if no queue has this name
     */
    @SuppressWarnings("unchecked") // A new, empty queue suits any payload type.
    public static <T> TimerQueue<T> create(String name) {
        for (Entry entry : REGISTRY) {
            if (entry.name().equals(name)) {
                return (TimerQueue<T>) entry.factory().get();
            }
        }
        throw new IllegalArgumentException(
                "unknown queue '" + name + "'; the queues are " + String.join(", ", names()));
    }

    /**
     * Lists the queues.
     *
     * @return the names that {@link #create(String)} accepts
     */
    public static List<String> names() {
        return REGISTRY.stream().map(Entry::name).toList();
    }
}
