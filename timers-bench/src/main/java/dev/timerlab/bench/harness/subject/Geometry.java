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

    /** The library's defaults. */
    static final Geometry HASHED = new Geometry(1 << 20, 1 << 15);

    static final Geometry HIERARCHICAL = new Geometry(1 << 20, 1 << 12);

    /** This shape with the values given. */
    Geometry with(Settings settings, String slotsMeaning) {
        Duration tick = settings.time(
                "tick",
                Duration.ofNanos(tickNs),
                Duration.ofNanos(2),
                Duration.ofMinutes(1),
                "the resolution, rounded down to a power of two nanoseconds");
        return new Geometry(
                Long.highestOneBit(tick.toNanos()), settings.powerOfTwo("slots", slots, MAX_SLOTS, slotsMeaning));
    }
}
