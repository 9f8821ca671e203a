package dev.timerlab.bench.harness.realtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Scenario.Kind;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The CPU time of timers that all fire, when one other thread sets them as fast as it can.
 *
 * <p>They are set in batches and share one task, which only counts, so that the figure is the timer's and not the load's.
 * None may be lost or fire twice, and a burst may not begin early.
 */
final class FiringScenario implements Callback {
    /** How far ahead a burst is due when its first timer is set. The slowest subject sets them all in less than this. */
    private static final long BURST_LEAD = MILLISECONDS.toNanos(100);

    private static final long SHORTEST_DELAY = MILLISECONDS.toNanos(1);
    private static final long LONGEST_DELAY = MILLISECONDS.toNanos(20);

    /** Outside a burst, the caller may have this many batches waiting, so that the timer never runs dry. */
    private static final int BATCHES_AHEAD = 3;

    // The unused elements around these keep the caller's objects out of their cache line.
    private static final int FIRED = 8;
    private static final int FIRED_IN_BATCH = 9;

    private final TimerService<?> service;
    private final RealTimeJob job;
    private final int batch;
    private final Semaphore room = new Semaphore(0);

    /** Only the thread that runs the tasks writes these. */
    private final AtomicLongArray counts = new AtomicLongArray(2 * FIRED_IN_BATCH);

    private volatile long firstOfBatchFiredAt;
    private long set;

    private FiringScenario(TimerService<?> service, RealTimeJob job) {
        this.service = service;
        this.job = job;
        batch = job.scenario().pending(job.load());
    }

    static Map<Metric, Double> measure(TimerService<?> service, RealTimeJob job, CpuMeter meter)
            throws InterruptedException {
        FiringScenario load = new FiringScenario(service, job);
        load.push(job.warmUpMillis());

        long setBefore = load.set;
        CpuMeter.Reading before = meter.read();
        load.push(job.measureMillis());
        CpuMeter.Reading after = meter.read();

        double timers = (double) (load.set - setBefore);
        Map<Metric, Double> figures = meter.between(before, after);
        figures.keySet().retainAll(List.of(Metric.PROCESS_CPU, Metric.TIMER_CPU, Metric.TIMER_WAKEUPS_PER_S));
        figures.put(Metric.SAMPLES, timers);
        figures.put(Metric.CPU_NS_PER_TIMER, after.processNanosSince(before) / timers);
        return figures;
    }

    @Override
    public void run() {
        counts.lazySet(FIRED, counts.get(FIRED) + 1);
        long inBatch = counts.get(FIRED_IN_BATCH) + 1;
        counts.lazySet(FIRED_IN_BATCH, inBatch == batch ? 0 : inBatch);
        if (inBatch == 1) {
            firstOfBatchFiredAt = System.nanoTime();
        }
        if (inBatch == batch) {
            room.release();
        }
    }

    /** Sets batches for about this long, and waits until they have fired. */
    private void push(int millis) throws InterruptedException {
        Kind kind = job.scenario().kind();
        int ahead = kind == Kind.BURST ? 0 : BATCHES_AHEAD - 1;
        room.release(ahead);
        long start = System.nanoTime();
        do {
            long instant = System.nanoTime() + BURST_LEAD;
            setBatch(kind, instant);
            awaitBatches(1);
            if (kind == Kind.BURST && firstOfBatchFiredAt - instant < -service.earlyNanos()) {
                throw new IllegalStateException("a timer fired " + (instant - firstOfBatchFiredAt) + " ns early");
            }
        } while (System.nanoTime() - start < MILLISECONDS.toNanos(millis));
        awaitBatches(ahead);
        if (counts.get(FIRED) > set) {
            throw new IllegalStateException("a timer fired twice");
        }
    }

    private void setBatch(Kind kind, long instant) {
        SplittableRandom random = new SplittableRandom(job.seed() + set);
        for (int i = 0; i < batch; i++) {
            long delay = kind == Kind.BURST
                    ? instant - System.nanoTime()
                    : kind == Kind.STREAM ? random.nextLong(SHORTEST_DELAY, LONGEST_DELAY) : 0;
            service.schedule(this, delay);
        }
        set += batch;
    }

    private void awaitBatches(int batches) throws InterruptedException {
        if (!room.tryAcquire(batches, job.timeLimitSeconds() / 2, SECONDS)) {
            throw new IllegalStateException((set - counts.get(FIRED)) + " of " + set + " timers never fired");
        }
    }
}
