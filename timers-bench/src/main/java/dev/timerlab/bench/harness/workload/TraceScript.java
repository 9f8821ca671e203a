package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.trace.Trace;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;

/** A trace closed into a circle: it starts at time 0, has delays for deadlines, and ends with no timer pending. */
final class TraceScript {
    /** In place of a delay: the row cancels. */
    static final long CANCEL = Long.MIN_VALUE;

    /** In place of a delay: the row only wakes the loop. */
    static final long POLL = Long.MIN_VALUE + 1;

    /** Longer times, 36 years and up, are cut to this so that sums of them do not overflow. */
    private static final long LONGEST = 1L << 60;

    private final long[] times;
    private final long[] delays;
    private final int[] rowOwners;
    private final int owners;
    private final long lapNs;

    private int rows;
    private long operations;

    private TraceScript(int capacity, int owners, long lapNs) {
        this.times = new long[capacity];
        this.delays = new long[capacity];
        this.rowOwners = new int[capacity];
        this.owners = owners;
        this.lapNs = lapNs;
    }

    static TraceScript of(Trace trace) {
        long start = trace.time(0);
        long end = between(start, trace.time(trace.rows() - 1));
        TraceScript script = new TraceScript(trace.rows() + trace.timers(), trace.timers(), end + 1);
        for (int row = 0; row < trace.rows(); row++) {
            long delay = switch (trace.op(row)) {
                case SCHEDULE, RESCHEDULE -> between(trace.time(row), trace.deadline(row));
                case CANCEL -> CANCEL;
                case POLL -> POLL;
            };
            script.add(between(start, trace.time(row)), delay == POLL ? 0 : trace.timer(row), delay);
        }
        long[] pending = script.deadlinesAfterLap();
        for (int owner = 0; owner < pending.length; owner++) {
            if (pending[owner] >= 0) {
                script.add(end, owner, CANCEL);
            }
        }
        return script;
    }

    /** Merges copies of this script, each with its own owners, spaced evenly round the lap. */
    TraceScript overlay(int copies) {
        if (copies == 1) {
            return this;
        }
        TraceScript merged = new TraceScript(rows * copies, owners * copies, lapNs);
        int[] nextRows = new int[copies];
        long[] shifts = new long[copies];
        PriorityQueue<Integer> order =
                new PriorityQueue<>(Comparator.<Integer>comparingLong(copy -> times[nextRows[copy]] + shifts[copy])
                        .thenComparing(Comparator.naturalOrder()));
        for (int copy = 0; copy < copies; copy++) {
            shifts[copy] = -(lapNs / copies * copy);
            while (times[nextRows[copy]] + shifts[copy] < 0) {
                nextRows[copy]++;
            }
            order.add(copy);
        }
        while (merged.rows < rows * copies) {
            Integer copy = order.remove();
            int row = nextRows[copy];
            merged.add(times[row] + shifts[copy], copy * owners + rowOwners[row], delays[row]);
            nextRows[copy] = (row + 1) % rows;
            shifts[copy] += row + 1 == rows ? lapNs : 0;
            order.add(copy);
        }
        return merged;
    }

    /** Each owner's deadline once a lap has been played, counted from the start of the next; negative if it has none. */
    long[] deadlinesAfterLap() {
        long[] deadlines = new long[owners];
        Arrays.fill(deadlines, -1);
        for (int row = 0; row < rows; row++) {
            if (delays[row] != POLL) {
                deadlines[rowOwners[row]] = delays[row] == CANCEL ? -1 : times[row] + delays[row] - lapNs;
            }
        }
        return deadlines;
    }

    /** The number of pending timers, averaged over a lap. */
    double meanLive() {
        long[] nextTouch = new long[owners];
        Arrays.fill(nextTouch, lapNs);
        double lifetimes = 0;
        for (int row = rows - 1; row >= 0; row--) {
            if (delays[row] != POLL) {
                lifetimes += Math.max(0, Math.min(delays[row], nextTouch[rowOwners[row]] - times[row]));
                nextTouch[rowOwners[row]] = times[row];
            }
        }
        return lifetimes / lapNs;
    }

    long medianDelayNs() {
        long[] ahead = Arrays.stream(delays, 0, rows)
                .filter(delay -> delay > 0)
                .sorted()
                .toArray();
        return ahead.length == 0 ? 0 : ahead[ahead.length / 2];
    }

    /** Tells this trace from another of the same name. */
    int checksum() {
        return Arrays.deepHashCode(new Object[] {times, delays, rowOwners});
    }

    int rows() {
        return rows;
    }

    long operations() {
        return operations;
    }

    int owners() {
        return owners;
    }

    long lapNs() {
        return lapNs;
    }

    long time(int row) {
        return times[row];
    }

    long delay(int row) {
        return delays[row];
    }

    int owner(int row) {
        return rowOwners[row];
    }

    private void add(long time, int owner, long delay) {
        times[rows] = time;
        rowOwners[rows] = owner;
        delays[rows++] = delay;
        operations += delay == POLL ? 0 : 1;
    }

    private static long between(long from, long to) {
        double roughly = (double) to - from;
        return Math.abs(roughly) < LONGEST ? to - from : (long) Math.copySign((double) LONGEST, roughly);
    }
}
