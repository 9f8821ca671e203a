package dev.timerlab.bench.advice;

import dev.timerlab.bench.advice.TraceDescription.Bursts;
import dev.timerlab.bench.advice.TraceDescription.Delay;
import dev.timerlab.bench.advice.TraceDescription.Live;
import dev.timerlab.bench.trace.Op;
import dev.timerlab.bench.trace.Trace;
import dev.timerlab.bench.trace.TracePlayer;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Plays a trace, and gathers the figures of its {@link TraceDescription}. Rows are counted by their effect. */
final class TraceProfiler {
    private static final long MILLISECOND = 1_000_000;
    private static final long SECOND = 1_000_000_000;

    /** Over a century. Longer delays count as this. */
    private static final long LONGEST = 4_000_000_000_000_000_000L;

    private static final class Timer extends TracePlayer.Timer {
        long due;
    }

    private final Trace trace;
    private final TracePlayer<Timer> player = new TracePlayer<>(this::fired);
    private final Timer[] timers;
    private final Map<Long, Long> delays = new TreeMap<>();

    private long schedules;
    private long reschedules;
    private long cancels;
    private long idleCancels;
    private long fires;
    private int peakRow = -1;

    private long now;
    /** The sum of the time that each timer has been pending, which gives the mean number of live timers. */
    private double timerNanos;

    private long firingMillisecond;
    private long firesInMillisecond;
    private long mostFires;

    TraceProfiler(Trace trace) {
        this.trace = trace;
        timers = new Timer[trace.timers()];
        Arrays.setAll(timers, number -> new Timer());
        now = trace.time(0);
    }

    TraceDescription describe() {
        for (int row = 0; row < trace.rows(); row++) {
            advance(trace.time(row));
            act(row);
            if (peakRow < 0 && player.pending() == trace.peakLive()) {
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
        player.advanceTo(time);
        timerNanos += player.pending() * between(now, time);
        now = time;
    }

    private void fired(Timer timer) {
        timerNanos += between(now, timer.due);
        long millisecond = Math.floorDiv(timer.due, MILLISECOND);
        firesInMillisecond = millisecond == firingMillisecond ? firesInMillisecond + 1 : 1;
        firingMillisecond = millisecond;
        mostFires = Math.max(mostFires, firesInMillisecond);
        fires++;
    }

    private void act(int row) {
        Op op = trace.op(row);
        if (op == Op.POLL) {
            return;
        }
        Timer timer = timers[trace.timer(row)];
        if (op != Op.CANCEL) {
            timer.due = Math.max(now, trace.deadline(row));
            delays.merge(twoDigits((long) Math.min((double) LONGEST, between(now, timer.due))), 1L, Long::sum);
        }
        switch (player.apply(op, timer, timer.due)) {
            case SCHEDULED -> schedules++;
            case MOVED -> reschedules++;
            case CANCELLED -> cancels++;
            case NONE -> idleCancels++;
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

    /** Returns the span between two times as a double, because it can overflow a long. */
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
