package dev.timerlab.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs tasks on a fixed pool. */
final class WorkerPool implements Workers {
    private final ThreadPoolExecutor pool;

    WorkerPool(int threads, ThreadFactory factory) {
        // Only a halted pool refuses a task, and running a halted scheduler's task cancels it.
        pool = new ThreadPoolExecutor(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                factory,
                (task, full) -> task.run());
    }

    @Override
    public void run(Runnable task) {
        pool.execute(task);
    }

    @Override
    public List<Runnable> halt() {
        List<Runnable> left = new ArrayList<>(pool.shutdownNow());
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
