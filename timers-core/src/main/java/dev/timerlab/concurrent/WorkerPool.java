package dev.timerlab.concurrent;

import dev.timerlab.loop.TimerLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs tasks on a fixed pool. */
final class WorkerPool implements Workers {
    private final TimerLoop loop;
    private final ThreadPoolExecutor pool;
    /** The task that the loop was handing over as the pool was halted. */
    private final BlockingQueue<Runnable> refused = new LinkedBlockingQueue<>();

    WorkerPool(TimerLoop loop, int threads, ThreadFactory factory) {
        this.loop = loop;
        pool = new ThreadPoolExecutor(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                factory,
                (task, halted) -> refused.add(task));
    }

    @Override
    public void run(Runnable task) {
        pool.execute(task);
    }

    @Override
    public List<Runnable> halt() {
        List<Runnable> left = new ArrayList<>(pool.shutdownNow());
        loop.close();
        refused.drainTo(left);
        left.removeIf(task -> !(task instanceof DelayedTask<?> delayed) || delayed.isCancelled());
        return left;
    }

    @Override
    public void finish() {
        pool.shutdown();
    }

    @Override
    public boolean haveEnded() {
        return pool.isTerminated();
    }

    @Override
    public boolean awaitEnd(long nanos) throws InterruptedException {
        return pool.awaitTermination(nanos, TimeUnit.NANOSECONDS);
    }
}
