package dev.timerlab.bench.matrix;

import dev.timerlab.bench.result.WorkloadProfile;
import dev.timerlab.bench.result.WorkloadProfile.DelayBucket;
import dev.timerlab.bench.result.WorkloadProfile.LivePoint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Counts what the {@link Referee} sees: the workload's shape, and the subject's lateness and wake-ups. */
final class Tally {
    private static final int BUCKETS_A_DECADE = 4;
    private static final int DECADES = 19;
    private static final int MAX_POINTS = 256;

    private final long[] delays = new long[BUCKETS_A_DECADE * DECADES];
    private final List<LivePoint> live = new ArrayList<>();

    private boolean started;
    private long turnsAPoint = 1;
    private long turns;

    private long schedules;
    private long reschedules;
    private long cancels;
    private long fires;
    private long emptyWakeups;
    private int peakLive;
    private double totalLateness;
    private long maxLateness;

    /** Marks the loop's start. The arming before it lays out the population, and is not part of the mix. */
    void start() {
        started = true;
    }

    void armed(boolean moved, long delay, int pending) {
        peakLive = Math.max(peakLive, pending);
        if (started) {
            schedules += moved ? 0 : 1;
            reschedules += moved ? 1 : 0;
            delays[(int) (Math.log10((double) Math.max(1, delay)) * BUCKETS_A_DECADE)]++;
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

    /** Keeps evenly spaced turns: whenever the list is full, every other point goes and the spacing doubles. */
    void turned(long now, int pending, boolean wokeForNothing) {
        emptyWakeups += wokeForNothing ? 1 : 0;
        if (turns++ % turnsAPoint == 0) {
            live.add(new LivePoint(now, pending));
        }
        if (live.size() == MAX_POINTS) {
            for (int point = MAX_POINTS - 1; point > 0; point -= 2) {
                live.remove(point);
            }
            turnsAPoint *= 2;
        }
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
                        new DelayBucket(Math.round(Math.pow(10, (double) bucket / BUCKETS_A_DECADE)), delays[bucket]))
                .toList();
        return new WorkloadProfile(
                workload, size, schedules, reschedules, cancels, fires, histogram, List.copyOf(live));
    }
}
