package com.example;

import static com.example.Lists.EMPTY;

import dev.timerlab.queue.ClassicQueue;
import java.util.Arrays;
import java.util.Map;

/**
 * The calendar queue of R. Brown, Communications of the ACM 31(10), 1988.
 *
 * <p>Time is cut into days. A year has one bucket for each day, and a bucket is a sorted list of the timers on that day of
 * any year. The number of buckets follows the number of timers. Whenever it changes, the length of a day is chosen again
 * from the gaps between the first few timers. The queue is fast if those gaps are typical, and slow if they are not.
 *
 * @param <T> the payload's type
 */
public final class CalendarQueue<T> extends ClassicQueue<T> {
    private static final int LEAST_DAYS = 2;

    private final int gapsPerDay;
    private final long[] sample;
    private final Lists lists = new Lists(this::deadlineAt);

    /** Only the first {@link #days} are in use. */
    private int[] buckets = {EMPTY, EMPTY};

    private int days = LEAST_DAYS;
    private long dayLength = 1;
    private int count;

    /** No timer is on an earlier day. */
    private long today;

    /**
     * Creates an empty queue.
     *
     * @param settings {@code width} is the length of a day in mean gaps (3), and {@code sample} the timers to measure (25)
     */
    public CalendarQueue(Map<String, String> settings) {
        Settings.requireOnly(settings, "width", "sample");
        gapsPerDay = Settings.whole(settings, "width", 3, 1, 1_000);
        sample = new long[Settings.whole(settings, "sample", 25, 2, 10_000)];
    }

    @Override
    protected void resize(int capacity) {
        int[] newBuckets = Arrays.copyOf(buckets, Math.max(days, Integer.highestOneBit(capacity)));
        lists.resize(capacity);
        buckets = newBuckets;
    }

    @Override
    protected void insert(int timer, long deadline) {
        file(timer);
        if (++count > 2 * days) {
            reprint(2 * days);
        }
    }

    @Override
    protected void remove(int timer) {
        unfile(timer);
        if (--count < days / 2 && days > LEAST_DAYS) {
            reprint(days / 2);
        }
    }

    /** Turns the pages for one year. If that year is empty, it looks at the head of every bucket instead. */
    @Override
    protected int first(long now) {
        if (count == 0) {
            return NONE;
        }
        for (int page = 0; page < days; page++, today++) {
            int head = buckets[bucket(today)];
            if (head != EMPTY && day(head) == today) {
                return head;
            }
        }
        int first = NONE;
        for (int bucket = 0; bucket < days; bucket++) {
            if (buckets[bucket] != EMPTY && (first == NONE || precedes(buckets[bucket], first))) {
                first = buckets[bucket];
            }
        }
        today = day(first);
        return first;
    }

    private void file(int timer) {
        long day = day(timer);
        buckets[bucket(day)] = lists.insertSorted(buckets[bucket(day)], timer);
        today = Math.min(today, day);
    }

    private void unfile(int timer) {
        int bucket = bucket(day(timer));
        buckets[bucket] = lists.remove(buckets[bucket], timer);
    }

    /** Copies the timers to a calendar with another number of days. Equal deadlines share a bucket, so they keep their order. */
    private void reprint(int newDays) {
        int all = EMPTY;
        int sampled = Math.min(count, sample.length);
        for (int i = 0; i < sampled; i++) {
            int timer = first(Long.MAX_VALUE);
            sample[i] = deadlineAt(timer);
            unfile(timer);
            all = lists.append(all, timer);
        }
        for (int bucket = 0; bucket < days; bucket++) {
            all = lists.join(all, buckets[bucket]);
        }
        // A few long gaps would swamp the mean, so it is taken again without those above twice the first mean.
        double gap = meanGap(sampled, 2 * meanGap(sampled, Double.POSITIVE_INFINITY));
        dayLength = gap > 0 ? (long) Math.ceil(gapsPerDay * gap) : dayLength;
        days = newDays;
        Arrays.fill(buckets, 0, days, EMPTY);
        today = Long.MAX_VALUE;
        while (all != EMPTY) {
            int timer = all;
            all = lists.remove(all, timer);
            file(timer);
        }
    }

    private double meanGap(int sampled, double longest) {
        double sum = 0;
        int gaps = 0;
        for (int i = 1; i < sampled; i++) {
            long exact = sample[i] - sample[i - 1];
            double gap = exact < 0 ? Long.MAX_VALUE : exact; // The subtraction may overflow.
            if (gap <= longest) {
                sum += gap;
                gaps++;
            }
        }
        return sum / Math.max(1, gaps);
    }

    private long day(int timer) {
        return Math.floorDiv(deadlineAt(timer), dayLength);
    }

    private int bucket(long day) {
        return (int) day & (days - 1);
    }
}
