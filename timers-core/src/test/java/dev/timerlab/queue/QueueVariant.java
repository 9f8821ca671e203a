package dev.timerlab.queue;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.queue.RadixWheel.Geometry;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A queue with its settings, as the tests are run over it. */
record QueueVariant(String name, Supplier<TimerQueue<?>> factory) {
    /** Every registered queue, with default settings, and the default queue with a tick. */
    static List<QueueVariant> defaults() {
        return Stream.concat(
                        TimerQueues.names().stream()
                                .map(name -> new QueueVariant(name, () -> TimerQueues.create(name))),
                        Stream.of(new QueueVariant("radix-wheel, tick 2^20", () -> new RadixWheel<>(0, 1 << 20))))
                .toList();
    }

    /** Geometries in which a few dozen timers reach laps, cascades, splits and spills. */
    static List<QueueVariant> small() {
        return List.of(
                new QueueVariant("hashed-wheel, tick 2, 2 slots", () -> new HashedWheel<>(0, 2, 2)),
                new QueueVariant("hashed-wheel, tick 10, 8 slots", () -> new HashedWheel<>(0, 10, 8)),
                new QueueVariant("hashed-wheel, tick 4, 128 slots", () -> new HashedWheel<>(0, 4, 128)),
                new QueueVariant("hierarchical-wheel, tick 2, 2 slots", () -> new HierarchicalWheel<>(0, 2, 2)),
                new QueueVariant("hierarchical-wheel, tick 10, 8 slots", () -> new HierarchicalWheel<>(0, 10, 8)),
                new QueueVariant("hierarchical-wheel, tick 2, 64 slots", () -> new HierarchicalWheel<>(0, 2, 64)),
                radixWheel(new Geometry(1, 1, 2, 2), 1),
                radixWheel(new Geometry(1, 1, 2, 2), 2),
                radixWheel(new Geometry(3, 4, 8, 200), 1),
                radixWheel(new Geometry(3, 4, 8, 65), 100),
                radixWheel(new Geometry(8, 24, 40, 39), 1));
    }

    static List<QueueVariant> all() {
        return Stream.concat(defaults().stream(), small().stream()).toList();
    }

    static QueueVariant radixWheel(Geometry geometry, long tick) {
        return new QueueVariant(
                "radix-wheel, " + geometry + ", tick " + tick,
                () -> new RadixWheel<>(new TimerTable<>(0), geometry, tick));
    }

    @SuppressWarnings("unchecked") // A new, empty queue suits any payload type.
    <T> TimerQueue<T> create() {
        return (TimerQueue<T>) factory.get();
    }

    @Override
    public String toString() {
        return name;
    }
}
