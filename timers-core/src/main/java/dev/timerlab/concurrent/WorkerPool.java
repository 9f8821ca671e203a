package dev.timerlab.concurrent;

import dev.timerlab.internal.LoopControl;
import dev.timerlab.loop.LoopTimer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Threads that fire a loop's timers, while the loop's own thread only keeps time.
 *
 * <p>The pool has no queue of its own. A due timer stays in the loop's queue until a worker is free for it, so until then
 * it is counted, limited, cancelled and abandoned like any other. The loop hands due timers to idle workers. A worker that
 * finishes one takes the next due timer itself, and becomes idle only when there is none.
 */
final class WorkerPool extends TaskThreads {
    private final int maxWorkers;

    /** Held while a thread starts, which is too slow for the pool's own monitor. */
    private final Object starting = new Object();

    /** The newest worker, which links to the older ones. */
    private volatile @Nullable Worker newest;

    private final AtomicInteger started = new AtomicInteger();
    private volatile boolean finished;
    private volatile boolean failureReported;

    // The pool's monitor guards these.
    private @Nullable Worker firstIdle;
    private boolean loopNeedsWorker;

    WorkerPool(LoopControl control, int maxWorkers, Consumer<List<LoopTimer>> whenEnded) {
        super(control, whenEnded);
        this.maxWorkers = maxWorkers;
    }

    /** A pool that cannot grow works on with the threads that it has, and reports that once. */
    @Override
    void startThreads() {
        try {
            if (started.get() < maxWorkers) {
                grow();
            }
        } catch (RuntimeException | Error cannotStart) {
            if (started.get() == 0) {
                throw cannotStart;
            }
            if (!failureReported) {
                failureReported = true;
                control.report(cannotStart);
            }
        }
        control.ensureStarted(() -> false);
    }

    @Override
    void interruptThreads() {
        synchronized (starting) {
            for (Worker worker = newest; worker != null; worker = worker.older) {
                worker.thread.interrupt();
            }
        }
    }

    @Override
    List<RunCounts> counts() {
        List<RunCounts> all = new ArrayList<>();
        for (Worker worker = newest; worker != null; worker = worker.older) {
            all.add(worker.counts);
        }
        return all;
    }

    /** Lets the workers end, once they have run the timers that they hold. */
    @Override
    public void loopEnded(List<LoopTimer> abandoned) {
        synchronized (starting) {
            finished = true;
        }
        for (Worker worker = newest; worker != null; worker = worker.older) {
            LockSupport.unpark(worker.thread);
        }
        super.loopEnded(abandoned);
    }

    @Override
    boolean isTerminated() {
        if (!super.isTerminated()) {
            return false;
        }
        Worker worker = newest;
        while (worker != null && !worker.thread.isAlive()) {
            worker = worker.older;
        }
        return worker == null;
    }

    @Override
    boolean awaitTermination(long nanos) throws InterruptedException {
        long start = System.nanoTime();
        if (super.awaitTermination(nanos)) {
            for (Worker worker = newest; worker != null; worker = worker.older) {
                TimeUnit.NANOSECONDS.timedJoin(worker.thread, Math.max(0, nanos) - (System.nanoTime() - start));
            }
        }
        return isTerminated();
    }

    /** While a timer is due and every worker is busy, new timers need not wake the loop. The first idle worker does. */
    @Override
    public long nextPollTime() {
        long next = control.nextPollTime();
        synchronized (this) {
            loopNeedsWorker = firstIdle == null && next <= clock.now();
            if (!loopNeedsWorker) {
                return next;
            }
        }
        return control.nextUpkeepTime();
    }

    @Override
    public int expire(long now, int limit) {
        int handed = 0;
        // Only this thread takes workers off the idle list, so one that is seen there stays there.
        for (LoopTimer timer; handed < limit && hasIdle() && (timer = control.claimDue(now, handed == 0)) != null; ) {
            Worker worker = takeIdle();
            worker.handed = timer;
            LockSupport.unpark(worker.thread);
            handed++;
        }
        return handed;
    }

    /** Starts one more worker, unless the pool is complete or finished. If that fails, the pool is as it was. */
    private void grow() {
        synchronized (starting) {
            if (started.get() < maxWorkers && !finished) {
                Worker worker = new Worker(newest);
                worker.thread.start();
                newest = worker;
                started.incrementAndGet();
            }
        }
    }

    private synchronized boolean hasIdle() {
        return firstIdle != null;
    }

    private synchronized Worker takeIdle() {
        Worker worker = Objects.requireNonNull(firstIdle);
        firstIdle = worker.nextIdle;
        return worker;
    }

    private void addIdle(Worker worker) {
        boolean needed;
        synchronized (this) {
            worker.nextIdle = firstIdle;
            firstIdle = worker;
            needed = loopNeedsWorker;
            loopNeedsWorker = false;
        }
        if (needed) {
            control.wake();
        }
    }

    private final class Worker implements Runnable {
        final @Nullable Worker older;
        final Thread thread;
        final RunCounts counts = new RunCounts();

        @Nullable
        Worker nextIdle;

        volatile @Nullable LoopTimer handed;

        Worker(@Nullable Worker older) {
            this.older = older;
            thread = control.newThread(this);
        }

        @Override
        public void run() {
            boolean more = true;
            while (more) {
                more = fireNext();
            }
        }

        /** This is a method of its own so that no local variable holds the last timer while the worker is idle. */
        private boolean fireNext() {
            LoopTimer timer = claimDue();
            if (timer == null) {
                addIdle(this);
                timer = awaitTimer();
                if (timer == null) {
                    return false;
                }
            }
            WorkerPool.this.run(timer, counts);
            return true;
        }

        /** A queue that throws is broken, and ends the loop as it would on the loop's own thread. */
        private @Nullable LoopTimer claimDue() {
            try {
                return control.claimDue(clock.now(), true);
            } catch (RuntimeException | Error failure) {
                control.report(failure);
                control.loop().stop();
                return null;
            }
        }

        private @Nullable LoopTimer awaitTimer() {
            while (handed == null && !finished) {
                LockSupport.park(WorkerPool.this);
                Thread.interrupted();
            }
            LoopTimer timer = handed;
            handed = null;
            return timer;
        }
    }
}
