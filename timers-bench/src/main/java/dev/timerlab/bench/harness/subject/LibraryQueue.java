package dev.timerlab.bench.harness.subject;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.bench.Settings;
import dev.timerlab.bench.Variant;
import dev.timerlab.queue.HashedWheel;
import dev.timerlab.queue.HierarchicalWheel;
import dev.timerlab.queue.RadixWheel;
import java.time.Duration;
import java.util.List;

/**
 * One of the library's queues with its settings, as both the queue that is timed and the Java that builds it.
 *
 * @param tickNs a power of two, which is 1 for an exact queue
 * @param slots the slots of a hashed or hierarchical wheel, and 0 for any other queue
 */
public record LibraryQueue(String base, long tickNs, int slots) {
    private static final String HASHED = "hashed-wheel";
    private static final String HIERARCHICAL = "hierarchical-wheel";

    /** The ways to write a duration in nanoseconds, microseconds, milliseconds and seconds. */
    private static final List<String> FACTORIES =
            List.of("ofNanos(%s)", "ofNanos(%s_000)", "ofMillis(%s)", "ofSeconds(%s)");

    /** Takes a subject's name, with or without settings, which must be one of the library's queues. */
    public static LibraryQueue named(String name) {
        Variant variant = Variant.parse(name);
        return of(variant.base(), new Settings(variant.base(), variant.settings()));
    }

    static LibraryQueue of(String base, Settings settings) {
        Geometry shape = switch (base) {
            case HASHED -> Geometry.HASHED.with(settings, "the ticks in a lap");
            case HIERARCHICAL -> Geometry.HIERARCHICAL.with(settings, "the slots on each level");
            case Subjects.DEFAULT -> new Geometry(Geometry.tick(settings, 1, Duration.ofNanos(1)), 0);
            default -> new Geometry(1, 0);
        };
        return new LibraryQueue(base, shape.tickNs(), shape.slots());
    }

    public <T> TimerQueue<T> create() {
        return switch (base) {
            case HASHED -> new HashedWheel<>(0, tickNs, slots);
            case HIERARCHICAL -> new HierarchicalWheel<>(0, tickNs, slots);
            case Subjects.DEFAULT -> new RadixWheel<>(0, tickNs);
            default -> TimerQueues.create(base);
        };
    }

    /** An expression that does what {@link #create} does, given an import of {@code dev.timerlab.*}. */
    public String java() {
        return switch (base) {
            case HASHED, HIERARCHICAL -> "new " + wheelClass().getName() + "<>(0, " + tickNs + "L, " + slots + ")";
            case Subjects.DEFAULT -> "TimerQueues.create(" + (tickNs == 1 ? "" : lateness()) + ")";
            default -> "TimerQueues.create(\"" + base + "\")";
        };
    }

    /** As {@link #create}, but from the classes of another build. */
    <T> TimerQueue<T> createFrom(LibraryBuild build) {
        if (slots > 0) {
            return build.create(wheelClass(), new Geometry(tickNs, slots));
        }
        return tickNs == 1 ? build.create(base) : build.createWithTick(tickNs);
    }

    /** Rounds the tick up in the largest unit that leaves it under two ticks, so that it allows no coarser one. */
    private String lateness() {
        int unit = Math.min(FACTORIES.size() - 1, (Long.toString(2 * tickNs).length() - 1) / 3);
        long unitNs = (long) Math.pow(1000, unit);
        long count = (tickNs + unitNs - 1) / unitNs;
        return "java.time.Duration." + FACTORIES.get(unit).formatted(count);
    }

    private Class<?> wheelClass() {
        return base.equals(HASHED) ? HashedWheel.class : HierarchicalWheel.class;
    }
}
