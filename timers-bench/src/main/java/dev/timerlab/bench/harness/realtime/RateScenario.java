package dev.timerlab.bench.harness.realtime;

import dev.timerlab.bench.result.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The rate of schedule-and-cancel pairs that a timer sustains with many timeouts pending.
 *
 * <p>Many timers only enqueue a call. So a marker, a timer with no delay, follows each batch of pairs: once it has fired,
 * the batch has been applied. Callers stay within a few batches of the markers, and the clock runs from one moment with no
 * backlog to the next.
 */
final class RateScenario<H> {
    /** With its marker, just under the 100,000 that HashedWheelTimer files in a tick. */
    private static final int BATCH = 99_000;

    private static final int BATCHES_AHEAD = 5;
    private static final int MOST_LAST_MARKERS = 10;

    private final TimerService<H> service;
    private final int otherThreads;
    private final int batch;
    private final int pending;
    private final List<Caller<H>> callers = new ArrayList<>();
    private final AtomicLong expired = new AtomicLong();

    private RateScenario(TimerService<H> service, RealTimeJob job) {
        this.service = service;
        otherThreads = job.scenario().otherThreads();
        int count = Math.max(1, otherThreads);
        int share = job.scenario().pending(job.load()) / count;
        pending = share * count;
        batch = Math.min(BATCH, job.load().pending()) / count;
        Callback task = expired::incrementAndGet;
        for (int i = 0; i < count; i++) {
            callers.add(new Caller<>(service, job.scenario().kind(), share, job.seed() * count + i, task));
        }
    }

    static <H> Map<Metric, Double> measure(TimerService<H> service, RealTimeJob job, CpuMeter meter) {
        RateScenario<H> churn = new RateScenario<>(service, job);
        // The callers' threads outlive the meter's last reading, or their time would be lost with them.
        ExecutorService threads = Executors.newFixedThreadPool(churn.callers.size());
        churn.push(new GcAlignedInterval(job.warmUpMillis()), threads);
        churn.settle();

        long madeBefore = churn.made();
        CpuMeter.Reading before = meter.read();
        GcAlignedInterval window = new GcAlignedInterval(job.measureMillis());
        churn.push(window, threads);
        long pushed = window.nanos();
        long hoarded = churn.settle();
        double nanos = (double) window.nanos();

        Map<Metric, Double> figures = meter.since(before);
        figures.keySet().retainAll(List.of(Metric.PROCESS_CPU));
        double pairs = (double) (churn.made() - madeBefore);
        figures.put(Metric.SAMPLES, pairs);
        figures.put(Metric.PAIRS_PER_S, pairs * 1e9 / nanos);
        figures.put(Metric.BACKLOG_NS, nanos - pushed);
        figures.put(Metric.HOARDED, (double) hoarded);
        figures.put(Metric.COLLECTIONS, (double) window.collections());
        figures.put(Metric.GC_SHARE, window.pausedNanos() / nanos);
        threads.shutdown();
        return figures;
    }

    private void push(GcAlignedInterval window, Executor threads) {
        if (otherThreads == 0) {
            CompletableFuture<Boolean> done = new CompletableFuture<>();
            service.schedule(() -> pushFromCallback(window, done), 0);
            done.join();
            return;
        }
        List<CompletableFuture<Void>> pushes = callers.stream()
                .map(caller -> CompletableFuture.runAsync(() -> pushFromHere(caller, window), threads))
                .toList();
        pushes.forEach(CompletableFuture::join);
    }

    /** The callback that makes the next batch is this one's marker. */
    private void pushFromCallback(GcAlignedInterval window, CompletableFuture<Boolean> done) {
        try {
            callers.get(0).makePairs(batch);
            if (window.isOver()) {
                done.complete(true);
            } else {
                service.schedule(() -> pushFromCallback(window, done), 0);
            }
        } catch (RuntimeException failure) {
            done.completeExceptionally(failure);
        }
    }

    private void pushFromHere(Caller<H> caller, GcAlignedInterval window) {
        Semaphore ahead = new Semaphore(BATCHES_AHEAD);
        do {
            ahead.acquireUninterruptibly();
            caller.makePairs(batch);
            service.schedule(ahead::release, 0);
        } while (!window.isOver());
    }

    /** Waits until every call has been applied, checks the timer's count, and returns the cancelled timeouts it hoards. */
    private long settle() {
        long surplus;
        int markers = 0;
        do {
            Semaphore fired = new Semaphore(0);
            service.schedule(fired::release, 0);
            fired.acquireUninterruptibly();
            surplus = service.held().orElse(pending) - pending;
            // HashedWheelTimer queues its cancels apart, so they can be a tick behind the marker.
        } while (surplus > 0 && !service.hoards() && ++markers < MOST_LAST_MARKERS);
        // On a very slow machine timeouts do expire, and then the count may be short.
        if ((surplus > 0 && !service.hoards()) || (surplus < 0 && expired.get() == 0)) {
            throw new IllegalStateException("it holds " + (pending + surplus) + " timeouts, not " + pending);
        }
        return Math.max(0, surplus);
    }

    private long made() {
        return callers.stream().mapToLong(Caller::made).sum();
    }
}
