package dev.timerlab.bench.advice.profile;

import java.util.ArrayDeque;
import java.util.Deque;

/** The greatest sum of amounts within any window of a given length. The window slides in steps of a thousandth of that. */
public final class SlidingPeak {
    private static final int STEPS = 1000;

    /** The step and the sum of each step in the window that has an amount. */
    private final Deque<long[]> steps = new ArrayDeque<>();

    private final long stepNanos;

    private long sum;
    private long peak;

    public SlidingPeak(long windowNanos) {
        stepNanos = windowNanos / STEPS;
    }

    /** Times must not decrease. */
    public void add(long time, long amount) {
        long step = Math.floorDiv(time, stepNanos);
        if (steps.isEmpty() || steps.getLast()[0] != step) {
            steps.addLast(new long[] {step, 0});
            while (steps.getFirst()[0] <= step - STEPS) {
                sum -= steps.removeFirst()[1];
            }
        }
        steps.getLast()[1] += amount;
        sum += amount;
        peak = Math.max(peak, sum);
    }

    public long peak() {
        return peak;
    }
}
