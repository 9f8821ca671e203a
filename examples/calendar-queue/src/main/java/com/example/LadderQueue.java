package com.example;

import static com.example.Lists.EMPTY;

import dev.timerlab.queue.ClassicQueue;
import java.util.Arrays;
import java.util.Map;

/**
 * The ladder queue of W. T. Tang, R. S. M. Goh and I. L.-J. Thng, ACM Transactions on Modeling and Computer Simulation
 * 15(3), 2005.
 *
 * <p>It sorts only the timers that are about to fire. Distant timers wait in an unsorted list, the top. When their turn
 * comes they are spread over the first rung of a ladder, which has one unsorted bucket per timer. The lowest rung's next
 * bucket is sorted into the bottom list or, if it holds more than a threshold, is spread over a new rung below.
 *
 * <p>The paper has no cancellation. Here a timer's deadline leads to its list, by the same search as for an insertion. A new
 * rung also spans only the deadlines that it is given, and not the whole of the bucket that they came from.
 *
 * @param <T> the payload's type
 */
public final class LadderQueue<T> extends ClassicQueue<T> {
    /** Buckets of equal width. The last one also takes any later deadline. */
    private static final class Rung {
        int[] buckets;
        int length;
        long start;
        long width;

        /** The buckets before this one have gone down the ladder. */
        int current;

        Rung(int mostBuckets) {
            buckets = new int[mostBuckets];
        }

        /** The difference of two deadlines may need all 64 bits, so it is unsigned. */
        int bucketOf(long deadline) {
            if (deadline < start) {
                return -1;
            }
            long bucket = Long.divideUnsigned(deadline - start, width);
            return Long.compareUnsigned(bucket, length) < 0 ? (int) bucket : length - 1;
        }
    }

    private final int threshold;
    private final Rung[] ladder;
    private final Lists lists = new Lists(this::deadlineAt);
    private int top = EMPTY;
    private int rungs;
    private int bottom = EMPTY;
    private int bottomCount;

    /** The latest deadline that belongs below the top, as long as there is a rung or a timer in the bottom. */
    private long horizon;

    /**
     * Creates an empty queue.
     *
     * @param settings {@code threshold} is the most timers that are sorted at once (50), and {@code rungs} the most rungs (8)
     */
    public LadderQueue(Map<String, String> settings) {
        Settings.requireOnly(settings, "threshold", "rungs");
        threshold = Settings.whole(settings, "threshold", 50, 2, 100_000);
        ladder = new Rung[Settings.whole(settings, "rungs", 8, 1, 64)];
        for (int rung = 0; rung < ladder.length; rung++) {
            ladder[rung] = new Rung(threshold);
        }
    }

    /** The first rung is replaced, so every timer goes back to the top. */
    @Override
    protected void resize(int capacity) {
        int[] buckets = new int[Math.max(capacity, threshold)];
        lists.resize(capacity);
        for (; rungs > 0; rungs--) {
            Rung rung = ladder[rungs - 1];
            for (int bucket = rung.current; bucket < rung.length; bucket++) {
                top = lists.join(top, rung.buckets[bucket]);
            }
        }
        top = lists.join(top, takeBottom());
        ladder[0].buckets = buckets;
    }

    @Override
    protected void insert(int timer, long deadline) {
        if (isForTop(deadline)) {
            top = lists.append(top, timer);
            return;
        }
        for (int level = 0; level < rungs; level++) {
            Rung rung = ladder[level];
            int bucket = rung.bucketOf(deadline);
            if (bucket >= rung.current) {
                rung.buckets[bucket] = lists.append(rung.buckets[bucket], timer);
                return;
            }
        }
        bottom = lists.insertSorted(bottom, timer);
        if (++bottomCount > threshold && rungs < ladder.length && deadlineAt(bottom) < deadlineAt(lists.tail(bottom))) {
            lower(takeBottom(), false);
        }
    }

    @Override
    protected void remove(int timer) {
        long deadline = deadlineAt(timer);
        if (isForTop(deadline)) {
            top = lists.remove(top, timer);
            return;
        }
        for (int level = 0; level < rungs; level++) {
            Rung rung = ladder[level];
            int bucket = rung.bucketOf(deadline);
            if (bucket >= rung.current) {
                rung.buckets[bucket] = lists.remove(rung.buckets[bucket], timer);
                return;
            }
        }
        bottom = lists.remove(bottom, timer);
        bottomCount--;
    }

    @Override
    protected int first(long now) {
        while (bottom == EMPTY) {
            if (rungs > 0) {
                Rung lowest = ladder[rungs - 1];
                if (lowest.current == lowest.length) {
                    rungs--;
                } else {
                    lower(lowest.buckets[lowest.current++], false);
                }
            } else if (top != EMPTY) {
                lower(top, true);
                top = EMPTY;
            } else {
                return NONE;
            }
        }
        return bottom;
    }

    private boolean isForTop(long deadline) {
        return deadline > horizon || (rungs == 0 && bottom == EMPTY);
    }

    private int takeBottom() {
        int taken = bottom;
        bottom = EMPTY;
        bottomCount = 0;
        return taken;
    }

    /** Spreads a list over a new rung, or sorts it into the empty bottom if it is short or cannot be spread. */
    private void lower(int list, boolean isTop) {
        int count = 0;
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int timer = list; list != EMPTY && (count == 0 || timer != list); timer = lists.next(timer)) {
            least = Math.min(least, deadlineAt(timer));
            most = Math.max(most, deadlineAt(timer));
            count++;
        }
        horizon = isTop ? most : horizon;
        if (count > threshold && least < most && rungs < ladder.length) {
            Rung rung = ladder[rungs++];
            rung.length = isTop ? count : threshold;
            rung.start = least;
            rung.width = Long.divideUnsigned(most - least, rung.length) + 1;
            rung.current = 0;
            Arrays.fill(rung.buckets, 0, rung.length, EMPTY);
            for (int rest = list; rest != EMPTY; ) {
                int timer = rest;
                rest = lists.remove(rest, timer);
                int bucket = rung.bucketOf(deadlineAt(timer));
                rung.buckets[bucket] = lists.append(rung.buckets[bucket], timer);
            }
        } else {
            for (int rest = list; rest != EMPTY; ) {
                int timer = rest;
                rest = lists.remove(rest, timer);
                bottom = lists.insertSorted(bottom, timer);
            }
            bottomCount = count;
        }
    }
}
