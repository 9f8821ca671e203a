package dev.timerlab.bench.advice;

import dev.timerlab.bench.advice.TraceDescription.Bursts;
import dev.timerlab.bench.advice.TraceDescription.Delay;
import dev.timerlab.bench.advice.TraceDescription.Live;
import dev.timerlab.bench.advice.profile.Activity;
import dev.timerlab.bench.advice.profile.Origin;
import dev.timerlab.bench.advice.profile.SlidingPeak;
import dev.timerlab.bench.trace.RecordingNotes;
import dev.timerlab.bench.trace.Rows;
import dev.timerlab.bench.trace.TimerEvent;
import dev.timerlab.bench.trace.TimerEvent.EventType;
import dev.timerlab.bench.trace.TimerEvents;

/** Gathers the figures of a {@link TraceDescription} that the trace's {@link Activity} does not have. */
final class TraceProfiler {
    private static final long MILLISECOND = 1_000_000;

    /** What one pass over a trace gives. */
    record Profile(TraceDescription description, Activity activity, RecordingNotes notes) {}

    private final TimerEvents events;
    private final SlidingPeak inASecond = new SlidingPeak(1000 * MILLISECOND);
    private final SlidingPeak inAMillisecond = new SlidingPeak(MILLISECOND);
    private final SlidingPeak firings = new SlidingPeak(MILLISECOND);

    private boolean started;
    private long now;
    private double durationNs;
    private long moves;
    private long idleCancels;
    private int live;
    private int peak;
    private long peakRow;

    /** The sum of the time that each timer has been pending, which gives the mean number of live timers. */
    private double timerNanos;

    private TraceProfiler(TimerEvents events) {
        this.events = events;
    }

    static Profile profile(Rows trace) {
        TraceProfiler profiler = new TraceProfiler(trace.events());
        Activity activity = Activity.of(trace, profiler.events, profiler::add);
        return new Profile(profiler.describe(activity.total()), activity, trace.notes());
    }

    private void add(TimerEvent event) {
        // The step can overflow a long.
        double step =
                !started ? 0 : event.time() - now >= 0 ? (double) (event.time() - now) : (double) event.time() - now;
        started = true;
        now = event.time();
        durationNs += step;
        timerNanos += live * step;
        live += event.liveChange();
        if (live > peak) {
            peak = live;
            peakRow = events.rows() - 1;
        }
        moves += event.type() == EventType.MOVED ? 1 : 0;
        idleCancels += event.type() == EventType.IDLE_CANCEL ? 1 : 0;
        if (event.isOperation()) {
            inASecond.add(now, 1);
            inAMillisecond.add(now, 1);
        } else if (event.isFiring()) {
            firings.add(now, 1);
        }
    }

    private TraceDescription describe(Origin all) {
        return new TraceDescription(
                events.rows(),
                durationNs,
                all.schedules(),
                moves,
                all.cancelled(),
                idleCancels,
                all.fired(),
                new Live(durationNs == 0 ? peak : timerNanos / durationNs, peak, peakRow),
                all.delays().counts().entrySet().stream()
                        .map(delay -> new Delay(delay.getKey(), delay.getValue()))
                        .toList(),
                new Bursts(inASecond.peak(), inAMillisecond.peak(), firings.peak()));
    }
}
