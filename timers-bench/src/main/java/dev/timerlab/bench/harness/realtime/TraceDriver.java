package dev.timerlab.bench.harness.realtime;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Plays a {@link TraceLoad} from one thread. A task only notes its lateness. The thread makes the calls of each millisecond
 * together, and only the time that it spends in them counts as the service's.
 */
final class TraceDriver<H> {
    static final long LONGEST_LATENESS_NS = Duration.ofMinutes(10).toNanos();

    private static final long STEP_NANOS = 1_000_000;
    private static final long IDLE_DELAY_NANOS = Duration.ofHours(1).toNanos();

    /** The time that a service gets for each timer of the earlier laps, and then to file them all. */
    private static final long LEAD_IN_NANOS_PER_TIMER = 1_000;

    private static final long SETTLING_NANOS = 200_000_000;

    /** An operation is a time in the lap, a timer, and whether it cancels, in that order of bits. */
    private static final int TIME_SHIFT = 24;

    private final TimerService<H> service;
    private final TraceLoad load;
    private final Histogram lateness;
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final long[] operations;

    /** A timer has a handle for each lap that it lasts. These are where each timer's handles start. */
    private final int[] firstHandles;

    private final List<@Nullable H> handles;

    private long origin;
    private long played;

    TraceDriver(TimerService<H> service, TraceLoad load, Histogram lateness) {
        this.service = service;
        this.load = load;
        this.lateness = lateness;
        firstHandles = new int[load.starts.length + 1];
        LongStream.Builder all = LongStream.builder();
        for (int timer = 0; timer < load.starts.length; timer++) {
            firstHandles[timer + 1] = firstHandles[timer] + lapsUntilCancel(timer) + 1;
            all.add(load.starts[timer] << TIME_SHIFT | 2L * timer);
            if (load.lifetimes[timer] != TraceLoad.FIRES) {
                all.add((load.starts[timer] + load.lifetimes[timer]) % load.lapNanos << TIME_SHIFT | (2L * timer + 1));
            }
        }
        operations = all.build().sorted().toArray();
        handles = new ArrayList<>(Collections.nCopies(firstHandles[load.starts.length], null));
    }

    /** Plays a lap without waiting, to warm the code up. */
    void playAtOnce() {
        origin = System.nanoTime();
        playUntil(load.lapNanos);
    }

    /** Gives the service the timers of the earlier laps, and waits for the first lap to begin. */
    void leadIn() {
        origin = System.nanoTime() + LEAD_IN_NANOS_PER_TIMER * load.mostHeld() + SETTLING_NANOS;
        for (int i = 0; i < load.idleTimers; i++) {
            service.schedule(() -> {}, IDLE_DELAY_NANOS + i);
        }
        long laps = load.isSteady ? LongStream.of(load.delays).max().orElse(0) / load.lapNanos + 1 : 0;
        int[] timers = IntStream.range(0, load.starts.length)
                .boxed()
                .sorted(Comparator.comparingLong(timer -> -load.starts[timer] - load.delays[timer]))
                .mapToInt(timer -> timer)
                .toArray();
        for (long lap = -laps; lap < 0; lap++) {
            long lapStart = lap * load.lapNanos;
            int ahead = 0;
            while (ahead < timers.length && lapStart + load.starts[timers[ahead]] + load.delays[timers[ahead]] > 0) {
                ahead++;
            }
            while (ahead-- > 0) {
                int timer = timers[ahead];
                set(timer, lap);
                if (load.lifetimes[timer] != TraceLoad.FIRES && lap + lapsUntilCancel(timer) < 0) {
                    cancel(timer, lap);
                }
            }
        }
        OpenLoop.sleepUntil(origin);
    }

    /** Plays on in real time until a time from the start, and returns the CPU time that this thread spent outside the calls. */
    long playInRealTime(long until) {
        long own = -threads.getCurrentThreadCpuTime();
        while (nextTime() < until) {
            long stepEnd = Math.min(until, (nextTime() / STEP_NANOS + 1) * STEP_NANOS);
            OpenLoop.sleepUntil(origin + stepEnd - STEP_NANOS);
            own += threads.getCurrentThreadCpuTime();
            playUntil(stepEnd);
            own -= threads.getCurrentThreadCpuTime();
        }
        OpenLoop.sleepUntil(origin + until);
        return own + threads.getCurrentThreadCpuTime();
    }

    private long nextTime() {
        return played / operations.length * load.lapNanos
                + (operations[(int) (played % operations.length)] >> TIME_SHIFT);
    }

    private void playUntil(long time) {
        for (; nextTime() < time; played++) {
            long lap = played / operations.length;
            int operation = (int) operations[(int) (played % operations.length)] & ((1 << TIME_SHIFT) - 1);
            if (operation % 2 == 0) {
                set(operation / 2, lap);
            } else {
                cancel(operation / 2, lap - lapsUntilCancel(operation / 2));
            }
        }
    }

    /** A driver that is behind keeps half of each delay at least, so that a timer does not fire before its cancel. */
    private void set(int timer, long lap) {
        long now = System.nanoTime();
        long wanted = origin + lap * load.lapNanos + load.starts[timer] + load.delays[timer] - now;
        long delay = Math.max(wanted, lap < 0 ? 0 : load.delays[timer] / 2);
        H handle = service.schedule(() -> note(now + delay), delay);
        if (load.lifetimes[timer] != TraceLoad.FIRES) {
            handles.set(handleOf(timer, lap), handle);
        }
    }

    private void cancel(int timer, long lap) {
        H handle = handles.set(handleOf(timer, lap), null);
        if (handle != null) {
            service.cancel(handle);
        }
    }

    private int handleOf(int timer, long lap) {
        return firstHandles[timer] + Math.floorMod(lap, firstHandles[timer + 1] - firstHandles[timer]);
    }

    private int lapsUntilCancel(int timer) {
        return load.lifetimes[timer] == TraceLoad.FIRES
                ? 0
                : (int) ((load.starts[timer] + load.lifetimes[timer]) / load.lapNanos);
    }

    private void note(long deadline) {
        lateness.recordValue(Math.max(0, Math.min(LONGEST_LATENESS_NS, System.nanoTime() - deadline)));
    }
}
