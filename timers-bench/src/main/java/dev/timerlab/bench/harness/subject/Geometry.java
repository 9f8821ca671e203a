package dev.timerlab.bench.harness.subject;

import dev.timerlab.bench.Settings;
import java.time.Duration;

/**
 * The shape of a timing wheel.
 *
 * @param tickNs a power of two
 */
public record Geometry(long tickNs, int slots) {
    public static final int MAX_SLOTS = 1 << 20;

    /** About a millisecond. */
    static final long DEFAULT_TICK_NS = 1 << 20;

    /** The library's defaults. */
    static final Geometry HASHED = new Geometry(DEFAULT_TICK_NS, 1 << 15);

    static final Geometry HIERARCHICAL = new Geometry(DEFAULT_TICK_NS, 1 << 12);

    /** Returns this shape with the given settings applied. */
    Geometry with(Settings settings, String slotsMeaning) {
        return new Geometry(
                tick(settings, tickNs, Duration.ofNanos(2)),
                settings.powerOfTwo("slots", slots, MAX_SLOTS, slotsMeaning));
    }

    /** Reads the {@code tick} setting, in nanoseconds. */
    static long tick(Settings settings, long defaultNs, Duration least) {
        Duration tick = settings.time(
                "tick",
                Duration.ofNanos(defaultNs),
                least,
                Duration.ofMinutes(1),
                "the resolution, rounded down to a power of two nanoseconds");
        return Long.highestOneBit(tick.toNanos());
    }
}
