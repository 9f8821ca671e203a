package dev.timerlab.bench.harness.realtime;

import dev.timerlab.bench.result.Metric;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Plays a {@link TraceLoad} once, from one thread. A move is a cancel and a schedule, and a task only notes its lateness. */
final class TraceDriver<H> {
    static final long LONGEST_LATENESS_NS = Duration.ofMinutes(10).toNanos();

    /** The time that a service gets for each row of the lead-in, and then to file them all. */
    private static final long LEAD_IN_NANOS_PER_ROW = 1_000;

    private static final long SETTLING_NANOS = 200_000_000;

    private final TimerService<H> service;
    private final TraceLoad load;
    private final Histogram lateness;
    private final List<@Nullable H> handles;

    TraceDriver(TimerService<H> service, TraceLoad load, Histogram lateness) {
        this.service = service;
        this.load = load;
        this.lateness = lateness;
        handles = new ArrayList<>(Collections.nCopies(load.timers, null));
    }

    /** Plays every row without waiting, to warm the code up. */
    void playAtOnce() {
        long start = System.nanoTime();
        for (int row = 0; row < load.rows(); row++) {
            play(row, start - load.times[row]);
        }
    }

    /** Returns the process's CPU time over the window's length. A service that cannot keep up may take longer than that. */
    double playInRealTime() {
        CpuMeter meter = new CpuMeter();
        long start = System.nanoTime() + LEAD_IN_NANOS_PER_ROW * load.leadIn + SETTLING_NANOS;
        for (int row = 0; row < load.leadIn; row++) {
            play(row, start);
        }
        OpenLoop.sleepUntil(start);
        CpuMeter.Reading before = meter.read();
        for (int row = load.leadIn; row < load.rows(); row++) {
            play(row, start);
        }
        OpenLoop.sleepUntil(start + TraceLoad.WINDOW.toNanos());
        double elapsed = (double) (System.nanoTime() - before.time());
        return Objects.requireNonNull(meter.since(before).get(Metric.PROCESS_CPU))
                * elapsed
                / (double) TraceLoad.WINDOW.toNanos();
    }

    private void play(int row, long start) {
        if (row >= load.leadIn) {
            OpenLoop.sleepUntil(start + load.times[row]);
        }
        H old = handles.set(load.numbers[row], null);
        if (old != null) {
            service.cancel(old);
        }
        if (load.deadlines[row] != TraceLoad.CANCEL) {
            long now = System.nanoTime();
            // A driver that is behind keeps each delay, so that its own lag is not taken for the service's.
            long delay = Math.max(0, load.deadlines[row] - (row < load.leadIn ? now - start : load.times[row]));
            handles.set(load.numbers[row], service.schedule(() -> note(now + delay), delay));
        }
    }

    private void note(long deadline) {
        lateness.recordValue(Math.max(0, Math.min(LONGEST_LATENESS_NS, System.nanoTime() - deadline)));
    }
}
