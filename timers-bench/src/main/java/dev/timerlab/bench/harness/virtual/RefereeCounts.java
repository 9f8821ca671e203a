package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.result.WorkloadProfile;
import dev.timerlab.bench.result.WorkloadProfile.DelayBucket;
import dev.timerlab.bench.result.WorkloadProfile.LivePoint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Counts what the {@link Referee} sees: the workload's shape, and the subject's lateness and wake-ups. */
final class RefereeCounts {
    private static final int BUCKETS_PER_DECADE = 4;
    private static final int DECADES = 19;
    private static final int MAX_POINTS = 256;

    private final long[] delays = new long[BUCKETS_PER_DECADE * DECADES];
    private final List<LivePoint> live = new ArrayList<>();

    private boolean started;
    private long spacingNs = 1;
    private int liveAfterLastTurn;

    private long schedules;
    private long reschedules;
    private long cancels;
    private long fires;
    private long emptyWakeups;
    private int peakLive;
    private double totalLateness;
    private long maxLateness;

    /**
     * Marks the loop's start. Timers armed before it form the initial population, and are not counted as operations.
     */
    void start() {
        started = true;
    }

    void armed(boolean moved, long delay, int pending) {
        peakLive = Math.max(peakLive, pending);
        if (!started) {
            liveAfterLastTurn = pending;
        } else {
            schedules += moved ? 0 : 1;
            reschedules += moved ? 1 : 0;
            delays[(int) (Math.log10((double) Math.max(1, delay)) * BUCKETS_PER_DECADE)]++;
        }
    }

    void cancelled(boolean wasPending) {
        cancels += wasPending ? 1 : 0;
    }

    void fired(long lateness) {
        fires++;
        totalLateness += lateness;
        maxLateness = Math.max(maxLateness, lateness);
    }

    /**
     * Samples the number of live timers at evenly spaced times. The length of the run is not known in advance, so
     * whenever the list is full, every other sample is dropped and the spacing doubles.
     */
    void turned(long now, int pending, boolean wokeForNothing) {
        emptyWakeups += wokeForNothing ? 1 : 0;
        while (live.size() * spacingNs < now) {
            live.add(new LivePoint(live.size() * spacingNs, liveAfterLastTurn));
            if (live.size() == MAX_POINTS) {
                spacingNs *= 2;
                live.removeIf(point -> point.timeNs() % spacingNs != 0);
            }
        }
        liveAfterLastTurn = pending;
    }

    int peakLive() {
        return peakLive;
    }

    long emptyWakeups() {
        return emptyWakeups;
    }

    double meanLateness() {
        return fires == 0 ? 0 : totalLateness / fires;
    }

    long maxLateness() {
        return maxLateness;
    }

    WorkloadProfile profile(String workload, int size) {
        List<DelayBucket> histogram = IntStream.range(0, delays.length)
                .filter(bucket -> delays[bucket] > 0)
                .mapToObj(bucket ->
                        new DelayBucket(Math.round(Math.pow(10, (double) bucket / BUCKETS_PER_DECADE)), delays[bucket]))
                .toList();
        return new WorkloadProfile(
                workload, size, schedules, reschedules, cancels, fires, histogram, List.copyOf(live));
    }
}
