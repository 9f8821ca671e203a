package dev.timerlab.bench.harness.realtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.timerlab.bench.result.Metric;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** One pass of timers whose deadlines are fixed in advance. Each notes how late it was, and none may be lost or early. */
final class LatenessScenario {
    /** The warm-up goes this many times faster, so that the code is compiled before it is measured. */
    private static final int HASTE = 20;
    /** How far ahead a callback sets a timer: more than two of the coarsest peer's ticks, or that peer would fall behind. */
    private static final int LEAD_MILLIS = 300;
    /** Another thread's delays are log-uniform from 1 ms to this many times that. Some are then the earliest. */
    private static final double DELAY_SPAN = 100;

    private static final long UNFIRED = Long.MIN_VALUE;

    private final TimerService<?> service;
    private final SplittableRandom random;
    private final int perSecond;
    private final long[] arrivals;
    private final AtomicLongArray late;
    private final CountDownLatch unfired;

    private volatile boolean firedTwice;

    private LatenessScenario(TimerService<?> service, long seed, int perSecond, int millis) {
        this.service = service;
        this.perSecond = perSecond;
        random = new SplittableRandom(seed);
        arrivals = OpenLoop.arrivals(random, perSecond, millis);
        late = new AtomicLongArray(Arrays.stream(arrivals).map(time -> UNFIRED).toArray());
        unfired = new CountDownLatch(arrivals.length);
    }

    static Map<Metric, Double> measure(TimerService<?> service, RealTimeJob job, CpuMeter meter)
            throws InterruptedException {
        int perSecond = job.load().timersPerSecond();
        new LatenessScenario(service, job.seed(), HASTE * perSecond, job.warmUpMillis()).run(job, meter);
        return new LatenessScenario(service, job.seed(), perSecond, job.measureMillis()).run(job, meter);
    }

    private Map<Metric, Double> run(RealTimeJob job, CpuMeter meter) throws InterruptedException {
        CpuMeter.Reading before = job.scenario().otherThreads() == 0 ? setFromCallbacks(meter) : setFromHere(meter);
        if (!unfired.await(job.timeLimitSeconds() / 2, SECONDS)) {
            throw new IllegalStateException(unfired.getCount() + " of " + arrivals.length + " timers never fired");
        }
        Map<Metric, Double> figures = meter.since(before);
        long[] delays = IntStream.range(0, arrivals.length).mapToLong(late::get).toArray();
        if (firedTwice) {
            throw new IllegalStateException("a timer fired twice");
        }
        long least = Arrays.stream(delays).min().orElseThrow();
        if (least < -service.earlyNanos()) {
            throw new IllegalStateException("a timer fired " + -least + " ns early");
        }
        figures.putAll(OpenLoop.percentiles(delays));
        figures.put(
                Metric.EARLY_SHARE,
                Arrays.stream(delays).filter(delay -> delay < 0).count() / (double) delays.length);
        return figures;
    }

    private CpuMeter.Reading setFromHere(CpuMeter meter) {
        CpuMeter.Reading before = meter.read();
        long start = System.nanoTime();
        for (int i = 0; i < arrivals.length; i++) {
            int timer = i;
            long delay = (long) (MILLISECONDS.toNanos(1) * Math.pow(DELAY_SPAN, random.nextDouble()));
            long deadline = start + arrivals[i] + delay;
            OpenLoop.sleepUntil(start + arrivals[i]);
            service.schedule(() -> fired(timer, deadline), deadline - System.nanoTime());
        }
        return before;
    }

    /** The arrivals are the deadlines. One callback sets the first few timers, and each of those sets a successor. */
    private CpuMeter.Reading setFromCallbacks(CpuMeter meter) {
        long start = System.nanoTime() + MILLISECONDS.toNanos(LEAD_MILLIS);
        int chains = Math.max(1, perSecond * LEAD_MILLIS / 1000);
        service.schedule(() -> IntStream.range(0, chains).forEach(timer -> chain(timer, chains, start)), 0);
        OpenLoop.sleepUntil(start - MILLISECONDS.toNanos(10));
        return meter.read();
    }

    private void chain(int timer, int stride, long start) {
        if (timer < arrivals.length) {
            long deadline = start + arrivals[timer];
            service.schedule(
                    () -> {
                        fired(timer, deadline);
                        chain(timer + stride, stride, start);
                    },
                    deadline - System.nanoTime());
        }
    }

    private void fired(int timer, long deadline) {
        if (late.compareAndSet(timer, UNFIRED, System.nanoTime() - deadline)) {
            unfired.countDown();
        } else {
            firedTwice = true;
        }
    }
}
