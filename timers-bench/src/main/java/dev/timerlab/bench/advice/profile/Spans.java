package dev.timerlab.bench.advice.profile;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A distribution of lengths of time, each rounded to two digits. */
public final class Spans {
    /** Over a century. Longer spans count as this. */
    private static final long LONGEST = 4_000_000_000_000_000_000L;

    private final Map<Long, long[]> counts = new HashMap<>();

    private long total;
    private long longest;

    /** Returns the time from one moment to another, or 0 if the second is not later. It never overflows. */
    public static long between(long from, long to) {
        return to <= from ? 0 : to - from < 0 ? LONGEST : Math.min(LONGEST, to - from);
    }

    public void add(long nanos) {
        long unit = 1;
        while (nanos / unit >= 100) {
            unit *= 10;
        }
        add((nanos + unit / 2) / unit * unit, 1);
        longest = Math.max(longest, nanos);
    }

    public void addAll(Spans other) {
        other.counts.forEach((nanos, count) -> add(nanos, count[0]));
        longest = Math.max(longest, other.longest);
    }

    public long count() {
        return total;
    }

    /** The longest span, unrounded; 0 if there is none. */
    public long longest() {
        return longest;
    }

    /** How often each span occurs, in ascending order. */
    public NavigableMap<Long, Long> counts() {
        NavigableMap<Long, Long> sorted = new TreeMap<>();
        counts.forEach((nanos, count) -> sorted.put(nanos, count[0]));
        return sorted;
    }

    /** The span that this share of all are within; 0 if there is none. */
    public long quantile(double share) {
        long seen = 0;
        for (Map.Entry<Long, Long> span : counts().entrySet()) {
            seen += span.getValue();
            if (seen >= share * (double) total) {
                return span.getKey();
            }
        }
        return 0;
    }

    private void add(long rounded, long count) {
        counts.computeIfAbsent(rounded, any -> new long[1])[0] += count;
        total += count;
    }
}
