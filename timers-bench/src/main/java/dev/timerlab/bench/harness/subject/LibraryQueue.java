package dev.timerlab.bench.harness.subject;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.bench.Settings;
import dev.timerlab.bench.Variant;
import dev.timerlab.queue.HashedWheel;
import dev.timerlab.queue.HierarchicalWheel;
import org.jspecify.annotations.Nullable;

/**
 * One of the library's queues with its settings, as both the queue that is timed and the Java that builds it.
 *
 * @param wheel null unless the queue has a tick
 */
public record LibraryQueue(String base, @Nullable Geometry wheel) {
    private static final String HASHED = "hashed-wheel";
    private static final String HIERARCHICAL = "hierarchical-wheel";

    /** Takes a subject's name, with or without settings, which must be one of the library's queues. */
    public static LibraryQueue named(String name) {
        Variant variant = Variant.parse(name);
        return of(variant.base(), new Settings(variant.base(), variant.settings()));
    }

    static LibraryQueue of(String base, Settings settings) {
        return new LibraryQueue(
                base,
                switch (base) {
                    case HASHED -> Geometry.HASHED.with(settings, "the ticks in a lap");
                    case HIERARCHICAL -> Geometry.HIERARCHICAL.with(settings, "the slots on each level");
                    default -> null;
                });
    }

    public <T> TimerQueue<T> create() {
        if (wheel == null) {
            return TimerQueues.create(base);
        }
        return base.equals(HASHED)
                ? new HashedWheel<>(0, wheel.tickNs(), wheel.slots())
                : new HierarchicalWheel<>(0, wheel.tickNs(), wheel.slots());
    }

    /** An expression that does what {@link #create} does, given an import of {@code dev.timerlab.*}. */
    public String java() {
        if (wheel == null) {
            return base.equals(Subjects.DEFAULT) ? "TimerQueues.create()" : "TimerQueues.create(\"" + base + "\")";
        }
        return "new " + wheelClass().getName() + "<>(0, " + wheel.tickNs() + "L, " + wheel.slots() + ")";
    }

    /** As {@link #create}, but from the classes of another build. */
    <T> TimerQueue<T> createFrom(LibraryBuild build) {
        return wheel == null ? build.create(base) : build.create(wheelClass(), wheel);
    }

    private Class<?> wheelClass() {
        return base.equals(HASHED) ? HashedWheel.class : HierarchicalWheel.class;
    }
}
