package dev.timerlab.bench.advice.profile;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.trace.TimerEvent;
import dev.timerlab.bench.trace.TimerEvent.EventType;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;

/**
 * What timers cost, apart from their tasks. A purge was measured, and so was the price of a wake-up if the recording has
 * it. Other events have a round price.
 */
public final class CpuEstimate {
    /** A schedule, a cancel or a firing, with the caches as cold as they are between a program's other work. */
    public static final long EVENT_NANOS = 1_000;

    /** The share of a core from which timers matter. */
    public static final double NOTICEABLE = 0.01;

    private static final long SECOND = 1_000_000_000;

    /** A timer that is due within this long of the last run is fired in the same wake-up. It is Linux's timer slack. */
    private static final long AWAKE_NANOS = 50_000;

    private final Timeline nanos = new Timeline();
    private final SlidingPeak ownPeak = new SlidingPeak(SECOND);

    private long peakNanos;
    private long purges;
    private long purgeNanos;
    private double tickNanos;
    private long lastAwake = Long.MIN_VALUE;

    /** Such as "about 2%". One digit is all that is known. */
    public static String share(double cores) {
        return cores < 0.001 ? "under 0.1%" : "about " + Units.number(Units.rounded(100 * cores, 1)) + "%";
    }

    /** The share of a core in the busiest second. Ticks are spread over the span of the whole recording. */
    public double peakCores(double spanNanos) {
        return Math.max((double) peakNanos, nanos.peakPerSecond()) / SECOND + tickNanos / Math.max(SECOND, spanNanos);
    }

    /** The share of a core over a span of time, or over a second if that is longer. */
    public double meanCores(double spanNanos) {
        return Math.min(peakCores(spanNanos), ((double) nanos.total() + tickNanos) / Math.max(SECOND, spanNanos));
    }

    public long purges() {
        return purges;
    }

    public long purgeNanos() {
        return purgeNanos;
    }

    /** The start of a second in the middle of those with a typical load, and whether the load was steady. */
    public SteadyPart steadyPart() {
        NavigableMap<Long, Long> seconds = nanos.bySecond();
        List<Long> sums = seconds.values().stream().sorted().toList();
        long high = sums.get(sums.size() * 9 / 10);
        List<Long> busy = seconds.keySet().stream()
                .filter(second -> 2 * Objects.requireNonNull(seconds.get(second)) >= high)
                .toList();
        return new SteadyPart(busy.get(busy.size() / 2), busy.size() >= 3);
    }

    /** See {@link #steadyPart}. */
    public record SteadyPart(long middle, boolean isSteady) {}

    public void addAll(CpuEstimate other) {
        nanos.addAll(other.nanos);
        peakNanos = Math.max(peakNanos, other.peakNanos);
        purges += other.purges;
        purgeNanos += other.purgeNanos;
        tickNanos += other.tickNanos;
    }

    void add(TimerEvent event, RecordedService service) {
        long cost = event.isOperation() || event.isFiring() ? EVENT_NANOS : 0;
        if (event.isFiring() && service.sleepsUntilDue() && Spans.between(lastAwake, event.time()) > AWAKE_NANOS) {
            cost += service.wakeUpNanos();
            lastAwake = event.time();
        } else if (event.type() == EventType.RAN) {
            lastAwake = event.time();
        } else if (event.type() == EventType.PURGED) {
            purges++;
            cost = Math.max(0, Math.min(event.nanos(), SECOND));
            purgeNanos += cost;
        }
        if (cost > 0) {
            nanos.add(event.time(), cost);
            ownPeak.add(event.time(), cost);
            peakNanos = ownPeak.peak();
        }
    }

    /** Adds the wake-ups of a wheel, whose thread wakes on every tick. */
    void addTicks(RecordedService wheel, long spanNanos) {
        tickNanos += (double) spanNanos / (double) wheel.tickNanos() * (double) wheel.wakeUpNanos();
    }
}
