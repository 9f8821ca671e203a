package dev.timerlab.bench.harness.realtime;

import dev.timerlab.Deadlines;
import dev.timerlab.bench.trace.TimerEvent;
import dev.timerlab.bench.trace.TimerEvent.EventType;
import dev.timerlab.bench.trace.TimerEvents;
import dev.timerlab.bench.trace.TracedTimer;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A steady load in the shape of a trace: the timers that were set in one window of it, which is played again and again.
 *
 * <p>A service starts with the timers that earlier laps would have left, and with the cancelled ones that it would still
 * hold. So the load is the same whether or not the recording was long enough to reach that state. A few probes, which are
 * short timers, are added so that lateness is known even if the program's timers never fire.
 */
public final class TraceLoad implements Serializable {
    public static final Duration WINDOW = Duration.ofSeconds(2);

    /** The lifetime of a timer that is not cancelled. */
    static final long FIRES = -1;

    private static final long serialVersionUID = 1L;
    private static final long PROBE_GAP_NANOS = 40_000_000;

    /** The window of a busier trace is shorter. */
    private static final int MOST_TIMERS = 500_000;

    /** The most timers that a service is made to hold. Deadlines that would take it past that are brought forward. */
    private static final int MOST_HELD = 2_000_000;

    final long lapNanos;

    /** Whether earlier laps came before the first. */
    final boolean isSteady;

    /** For each timer: when in the lap it is set, its delay, and how long after that it is cancelled. */
    final long[] starts;

    final long[] delays;
    final long[] lifetimes;

    /** The timers that were pending beyond those of earlier laps. They stay pending. */
    final int idleTimers;

    private final int probes;

    /** A timer of the window. */
    private static final class Timer {
        final long start;
        final long delay;
        long lifetime = FIRES;

        Timer(long start, long delay) {
            this.start = start;
            this.delay = delay;
        }
    }

    private TraceLoad(List<Timer> timers, long lapNanos, boolean isSteady, long liveAtStart) {
        this.lapNanos = lapNanos;
        this.isSteady = isSteady;
        // Random delays put the probes on all phases of a tick.
        SplittableRandom random = new SplittableRandom(1);
        probes = (int) Math.max(1, lapNanos / PROBE_GAP_NANOS);
        for (int probe = 0; probe < probes; probe++) {
            timers.add(new Timer(probe * PROBE_GAP_NANOS, random.nextLong(PROBE_GAP_NANOS)));
        }
        long horizon = horizon(timers);
        starts = timers.stream().mapToLong(timer -> timer.start).toArray();
        delays = timers.stream()
                .mapToLong(timer -> Math.min(timer.delay, horizon))
                .toArray();
        lifetimes = timers.stream()
                .mapToLong(timer -> timer.lifetime < horizon ? timer.lifetime : FIRES)
                .toArray();
        double carried = !isSteady
                ? 0
                : IntStream.range(0, starts.length)
                        .mapToDouble(
                                i -> (double) (lifetimes[i] == FIRES ? delays[i] : lifetimes[i]) / (double) lapNanos)
                        .sum();
        idleTimers = (int) Math.max(0, Math.min(MOST_HELD, (double) liveAtStart - carried));
    }

    /**
     * Takes a window of a trace. A move counts as a cancel and a new timer.
     *
     * @param isSteady false for a burst, which is not to be taken as having gone on for ever
     */
    public static TraceLoad of(TimerEvents events, long start, boolean isSteady) {
        List<Timer> timers = new ArrayList<>();
        Map<TracedTimer, Timer> open = new HashMap<>();
        long end = Deadlines.after(start, WINDOW);
        long live = 0;
        for (TimerEvent event; (event = events.next()) != null && (event.time() < end || !open.isEmpty()); ) {
            TracedTimer traced = event.timer();
            if (event.time() < start) {
                live += event.liveChange();
            } else if (traced != null && event.liveChange() > 0 && event.time() < end) {
                double delay = Math.max(0, (double) traced.deadline() - (double) event.time());
                Timer timer = new Timer(
                        event.time() - start,
                        delay < 1e18 ? Math.max(0, traced.deadline() - event.time()) : (long) 1e18);
                timers.add(timer);
                open.put(traced, timer);
                end = timers.size() < MOST_TIMERS ? end : event.time();
            } else if (event.liveChange() < 0) {
                Timer timer = open.remove(traced);
                if (timer != null && (event.type() == EventType.CANCELLED || event.type() == EventType.REPLACED)) {
                    timer.lifetime = event.time() - start - timer.start;
                }
            }
        }
        // Timers that all have one time are a burst, and no rate.
        boolean cutShort = timers.size() >= MOST_TIMERS && end - start >= PROBE_GAP_NANOS;
        return new TraceLoad(timers, cutShort ? end - start + 1 : WINDOW.toNanos(), isSteady, live);
    }

    /** How many of the trace's own timers are set per second. */
    public double timersPerSecond() {
        return (starts.length - probes) * 1e9 / (double) lapNanos;
    }

    /** About the most timers that a service may have to hold. */
    public int mostHeld() {
        return (int) (idleTimers
                + starts.length
                + LongStream.of(delays)
                        .mapToDouble(delay -> (double) delay / (double) lapNanos)
                        .sum());
    }

    /** The longest delay that keeps the timers of all laps within the limit. */
    private long horizon(List<Timer> timers) {
        long horizon = Duration.ofDays(1).toNanos();
        for (double held = Double.MAX_VALUE; held > MOST_HELD; ) {
            horizon = horizon * 3 / 4;
            long tried = horizon;
            held = timers.stream()
                            .mapToDouble(timer -> (double) Math.min(timer.delay, tried))
                            .sum()
                    / (double) lapNanos;
        }
        return horizon;
    }
}
