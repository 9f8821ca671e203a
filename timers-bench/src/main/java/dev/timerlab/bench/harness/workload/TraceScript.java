package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.trace.Trace;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * A trace in a form that a benchmark can repeat for as long as it runs. One pass through it is a lap. Times count from the
 * start of the lap, each deadline is stored as a delay, and the lap ends by cancelling the timers that are still pending,
 * so that every lap does the same work.
 */
final class TraceScript implements Serializable {
    private static final long serialVersionUID = 1L;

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

    /**
     * Merges several copies of this script, to multiply the number of live timers. Each copy has its own owners, and starts
     * at a different point of the lap, wrapping around to the first row when it reaches the last.
     */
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

    /**
     * Returns each owner's deadline at the end of a lap, counted from the start of the next; negative if it has no timer
     * pending. Only an owner's last row matters, so nothing needs to be played.
     */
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
        long[] nextRowTimes = new long[owners];
        Arrays.fill(nextRowTimes, lapNs);
        double lifetimes = 0;
        // A timer lives until its deadline or until its owner's next row, whichever comes first.
        for (int row = rows - 1; row >= 0; row--) {
            if (delays[row] != POLL) {
                lifetimes += Math.max(0, Math.min(delays[row], nextRowTimes[rowOwners[row]] - times[row]));
                nextRowTimes[rowOwners[row]] = times[row];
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

    /** A hash of the rows, which distinguishes two traces that have the same name. */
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
