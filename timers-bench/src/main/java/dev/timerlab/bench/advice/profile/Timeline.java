package dev.timerlab.bench.advice.profile;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Amounts over time, summed in buckets. The buckets double in width whenever too many have an amount. */
public final class Timeline {
    private static final long SECOND = 1_000_000_000;
    private static final int MOST_BUCKETS = 1024;

    private NavigableMap<Long, long[]> buckets = new TreeMap<>();

    /** Every width divides a second or is a multiple of one. */
    private long width = SECOND / 512;

    private long latestIndex;
    private long @Nullable [] latest;

    public void add(long time, long amount) {
        long index = Math.floorDiv(time, width);
        if (latest == null || index != latestIndex) {
            while (buckets.size() >= MOST_BUCKETS) {
                widen();
            }
            latestIndex = Math.floorDiv(time, width);
            latest = buckets.computeIfAbsent(latestIndex, any -> new long[1]);
        }
        latest[0] += amount;
    }

    public void addAll(Timeline other) {
        while (width < other.width) {
            widen();
        }
        other.buckets.forEach((index, amount) -> add(other.startOf(index), amount[0]));
    }

    public long total() {
        return buckets.values().stream().mapToLong(amount -> amount[0]).sum();
    }

    /** The greatest sum in a second. Once buckets are wider than that, it is the mean of the fullest. */
    public double peakPerSecond() {
        SlidingPeak peak = new SlidingPeak(SECOND);
        buckets.forEach((index, amount) -> peak.add(startOf(index), amount[0]));
        return (double) peak.peak() * SECOND / (double) Math.max(SECOND, width);
    }

    /** The sum of each second that has one, or of each bucket if those are wider, by its start. */
    public NavigableMap<Long, Long> bySecond() {
        NavigableMap<Long, Long> sums = new TreeMap<>();
        buckets.forEach((index, amount) ->
                sums.merge(startOf(index) - Math.floorMod(startOf(index), SECOND), amount[0], Long::sum));
        return sums;
    }

    /** The running total at the end of each bucket, by the bucket's start. */
    public NavigableMap<Long, Long> levels() {
        NavigableMap<Long, Long> levels = new TreeMap<>();
        long level = 0;
        for (Map.Entry<Long, long[]> bucket : buckets.entrySet()) {
            level += bucket.getValue()[0];
            levels.put(startOf(bucket.getKey()), level);
        }
        return levels;
    }

    /** The first bucket of all may start before the earliest time that there is. */
    private long startOf(long index) {
        return Math.max(index, (Long.MIN_VALUE + SECOND) / width) * width;
    }

    private void widen() {
        NavigableMap<Long, long[]> wider = new TreeMap<>();
        buckets.forEach((index, amount) -> wider.computeIfAbsent(index >> 1, any -> new long[1])[0] += amount[0]);
        buckets = wider;
        width *= 2;
        latest = null;
    }
}
