package dev.timerlab.bench.harness.realtime;

import dev.timerlab.bench.trace.Op;
import dev.timerlab.bench.trace.Trace;
import java.io.Serializable;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Two seconds of a trace, to be played in real time. Times and deadlines count from the start of that window.
 *
 * <p>It begins with a lead-in, which is played at once: the earlier rows of every timer whose deadline is still ahead. So
 * a service starts with the timers that it would have, and with the cancelled ones that it would still hold. A few
 * probes, which are short timers, are added so that lateness is known even if the program's timers never fire.
 */
public final class TraceLoad implements Serializable {
    public static final Duration WINDOW = Duration.ofSeconds(2);

    static final long CANCEL = Long.MIN_VALUE;

    private static final long serialVersionUID = 1L;
    private static final long WINDOW_NS = WINDOW.toNanos();
    private static final int PROBES = 50;

    private static final long PROBE_GAP_NS = WINDOW_NS / PROBES;
    private static final long FARTHEST_NS = Duration.ofDays(3650).toNanos();

    final int leadIn;
    final int timers;
    final long[] times;
    final int[] numbers;
    final long[] deadlines;

    private TraceLoad(int leadIn, int timers, Builder rows) {
        this.leadIn = leadIn;
        this.timers = timers;
        times = rows.times.build().toArray();
        numbers = rows.numbers.build().toArray();
        deadlines = rows.deadlines.build().toArray();
    }

    /** Takes the window that has the most rows. */
    public static TraceLoad busiestOf(Trace trace) {
        int first = busiestStart(trace);
        long start = trace.time(first);
        Builder rows = new Builder();
        boolean[] ahead = new boolean[trace.timers()];
        for (int row = 0; row < first; row++) {
            if (trace.op(row) != Op.POLL) {
                long deadline = deadline(trace, row, start);
                int timer = trace.timer(row);
                if (deadline > 0 || ahead[timer]) {
                    rows.add(0, timer, deadline > 0 ? deadline : CANCEL);
                }
                ahead[timer] = deadline > 0;
            }
        }
        int leadIn = rows.count;
        int row = first;
        // Random delays put the probes on all phases of a tick.
        SplittableRandom random = new SplittableRandom(1);
        for (int probe = 0; probe < PROBES; probe++) {
            long time = PROBE_GAP_NS * probe;
            rows.add(time, trace.timers() + probe, time + random.nextLong(PROBE_GAP_NS));
            for (; row < trace.rows() && since(start, trace.time(row)) < time + PROBE_GAP_NS; row++) {
                if (trace.op(row) != Op.POLL) {
                    rows.add(since(start, trace.time(row)), trace.timer(row), deadline(trace, row, start));
                }
            }
        }
        return new TraceLoad(leadIn, trace.timers() + PROBES, rows);
    }

    public int rows() {
        return times.length;
    }

    /** The trace's own operations in the window. */
    public int operations() {
        return rows() - leadIn - PROBES;
    }

    private static int busiestStart(Trace trace) {
        int best = 0;
        int most = 0;
        for (int last = 0, first = 0; last < trace.rows(); last++) {
            while (since(trace.time(first), trace.time(last)) >= WINDOW_NS) {
                first++;
            }
            if (last - first > most) {
                most = last - first;
                best = first;
            }
        }
        return best;
    }

    private static long deadline(Trace trace, int row, long start) {
        return trace.op(row) == Op.CANCEL ? CANCEL : since(start, trace.deadline(row));
    }

    /** A difference that is clamped, since a trace's times may span more than a long. */
    private static long since(long start, long time) {
        double rough = (double) time - (double) start;
        return Math.abs(rough) < (double) FARTHEST_NS ? time - start : Long.signum((long) rough) * FARTHEST_NS;
    }

    private static final class Builder {
        final LongStream.Builder times = LongStream.builder();
        final IntStream.Builder numbers = IntStream.builder();
        final LongStream.Builder deadlines = LongStream.builder();
        int count;

        void add(long time, int timer, long deadline) {
            times.add(time);
            numbers.add(timer);
            deadlines.add(deadline);
            count++;
        }
    }
}
