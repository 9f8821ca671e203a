package dev.timerlab.queue;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.queue.RadixWheel.Geometry;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A queue with its settings, as the tests are run over it. */
record Variant(String name, Supplier<TimerQueue<?>> factory) {
    /** Every registered queue, with default settings. */
    static List<Variant> defaults() {
        return TimerQueues.names().stream()
                .map(name -> new Variant(name, () -> TimerQueues.create(name)))
                .toList();
    }

    /** Geometries in which a few dozen timers reach laps, cascades, splits and spills. */
    static List<Variant> small() {
        return List.of(
                new Variant("hashed-wheel, tick 2, 2 slots", () -> new HashedWheel<>(0, 2, 2)),
                new Variant("hashed-wheel, tick 10, 8 slots", () -> new HashedWheel<>(0, 10, 8)),
                new Variant("hashed-wheel, tick 4, 128 slots", () -> new HashedWheel<>(0, 4, 128)),
                new Variant("hierarchical-wheel, tick 2, 2 slots", () -> new HierarchicalWheel<>(0, 2, 2)),
                new Variant("hierarchical-wheel, tick 10, 8 slots", () -> new HierarchicalWheel<>(0, 10, 8)),
                new Variant("hierarchical-wheel, tick 2, 64 slots", () -> new HierarchicalWheel<>(0, 2, 64)),
                radixWheel(new Geometry(1, 2, 13)),
                radixWheel(new Geometry(3, 4, 13)),
                radixWheel(new Geometry(24, 32, 39)));
    }

    static List<Variant> all() {
        return Stream.concat(defaults().stream(), small().stream()).toList();
    }

    static Variant radixWheel(Geometry geometry) {
        return new Variant("radix-wheel, " + geometry, () -> new RadixWheel<>(new TimerTable<>(0), geometry));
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
