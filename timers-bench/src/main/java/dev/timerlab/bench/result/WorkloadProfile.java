package dev.timerlab.bench.result;

import java.io.Serializable;
import java.util.List;

/**
 * What a workload did at one size, as seen while an exact subject was checked on it.
 *
 * @param delays a histogram of the delays given to schedule and reschedule, in four buckets a decade, ascending, with
 *     empty buckets left out
 * @param live pending timers over virtual time, at no more than 256 points
 */
public record WorkloadProfile(
        String workload,
        int size,
        long schedules,
        long reschedules,
        long cancels,
        long fires,
        List<DelayBucket> delays,
        List<LivePoint> live)
        implements Serializable {

    /** Counts delays from {@code fromNs} up to the next quarter of a decade. The bucket at 1 takes all below it too. */
    public record DelayBucket(long fromNs, long count) implements Serializable {}

    /** The number of pending timers, {@code timeNs} after the start. */
    public record LivePoint(long timeNs, int timers) implements Serializable {}
}
