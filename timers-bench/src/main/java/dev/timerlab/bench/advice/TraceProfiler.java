package dev.timerlab.bench.advice;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.bench.advice.TraceDescription.Bursts;
import dev.timerlab.bench.advice.TraceDescription.Delay;
import dev.timerlab.bench.advice.TraceDescription.Live;
import dev.timerlab.bench.trace.Op;
import dev.timerlab.bench.trace.Trace;
import java.util.Map;
import java.util.TreeMap;

/** Plays a trace through an exact queue, and counts. */
final class TraceProfiler {
    private static final long MILLISECOND = 1_000_000;
    private static final long SECOND = 1_000_000_000;

    /** Over a century. Longer delays count as this. */
    private static final long LONGEST = 4_000_000_000_000_000_000L;

    private final Trace trace;
    private final TimerQueue<Integer> queue = TimerQueues.create();
    private final long[] ids;
    private final long[] dueTimes;
    private final Map<Long, Long> delays = new TreeMap<>();

    private long schedules;
    private long reschedules;
    private long cancels;
    private long idleCancels;
    private long fires;
    private int peakRow = -1;

    private long now;
    private double timerNanos;
    private long firingMillisecond;
    private long firesInIt;
    private long mostFires;

    TraceProfiler(Trace trace) {
        this.trace = trace;
        ids = new long[trace.timers()];
        dueTimes = new long[trace.timers()];
        now = trace.time(0);
    }

    TraceDescription describe() {
        for (int row = 0; row < trace.rows(); row++) {
            advance(trace.time(row));
            act(row);
            if (peakRow < 0 && queue.size() == trace.peakLive()) {
                peakRow = row;
            }
        }
        advance(now);
        double duration = between(trace.time(0), now);
        return new TraceDescription(
                trace.rows(),
                duration,
                schedules,
                reschedules,
                cancels,
                idleCancels,
                fires,
                new Live(duration == 0 ? trace.peakLive() : timerNanos / duration, trace.peakLive(), peakRow),
                delays.entrySet().stream()
                        .map(delay -> new Delay(delay.getKey(), delay.getValue()))
                        .toList(),
                new Bursts(mostOperationsWithin(SECOND), mostOperationsWithin(MILLISECOND), mostFires));
    }

    private void advance(long time) {
        for (Integer timer = queue.poll(time); timer != null; timer = queue.poll(time)) {
            timerNanos += between(now, dueTimes[timer]);
            long millisecond = Math.floorDiv(dueTimes[timer], MILLISECOND);
            firesInIt = millisecond == firingMillisecond ? firesInIt + 1 : 1;
            firingMillisecond = millisecond;
            mostFires = Math.max(mostFires, firesInIt);
            fires++;
        }
        timerNanos += queue.size() * between(now, time);
        now = time;
    }

    private void act(int row) {
        int timer = trace.timer(row);
        if (trace.op(row) == Op.CANCEL) {
            boolean pending = queue.cancel(ids[timer]);
            cancels += pending ? 1 : 0;
            idleCancels += pending ? 0 : 1;
        } else if (trace.op(row) != Op.POLL) {
            long due = Math.max(now, trace.deadline(row));
            dueTimes[timer] = due;
            delays.merge(twoDigits((long) Math.min((double) LONGEST, between(now, due))), 1L, Long::sum);
            if (queue.reschedule(ids[timer], due)) {
                reschedules++;
            } else {
                ids[timer] = queue.schedule(due, timer);
                schedules++;
            }
        }
    }

    private long mostOperationsWithin(long span) {
        long most = 0;
        long within = 0;
        for (int last = 0, first = 0; last < trace.rows(); last++) {
            within += trace.op(last) == Op.POLL ? 0 : 1;
            for (; between(trace.time(first), trace.time(last)) >= (double) span; first++) {
                within -= trace.op(first) == Op.POLL ? 0 : 1;
            }
            most = Math.max(most, within);
        }
        return most;
    }

    /** The time to a later one, which can be more than a long holds. */
    private static double between(long from, long to) {
        return to - from >= 0 ? (double) (to - from) : (double) to - from;
    }

    private static long twoDigits(long value) {
        long unit = 1;
        while (value / unit >= 100) {
            unit *= 10;
        }
        return (value + unit / 2) / unit * unit;
    }
}
