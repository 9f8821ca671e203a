package dev.timerlab.loop;

import dev.timerlab.Deadlines;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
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
final class WorkerPool implements Timers {
    private final SharedTimerQueue timers;
    private final WakeupGate gate;
    private final Waiter waiter;
    private final Clock clock;
    private final int maxWorkers;
    private final Consumer<LoopTimer> fire;

    /** Held while a thread starts, which is too slow for the pool's own monitor. */
    private final Object starting = new Object();

    /** The newest worker, which links to the older ones. */
    private volatile @Nullable Worker newest;

    private final AtomicInteger started = new AtomicInteger();
    private volatile boolean finished;

    // The pool's monitor guards these.
    private @Nullable Worker firstIdle;
    private boolean loopNeedsWorker;

    WorkerPool(SharedTimerQueue timers, WakeupGate gate, Waiter waiter, int maxWorkers, Consumer<LoopTimer> fire) {
        this.timers = timers;
        this.gate = gate;
        this.waiter = waiter;
        this.clock = timers.loop.clock();
        this.maxWorkers = maxWorkers;
        this.fire = fire;
    }

    boolean hasWorker() {
        return started.get() > 0;
    }

    /** Starts one more worker, unless the pool is complete or finished. If that fails, the pool is as it was. */
    void grow(ThreadFactory factory) {
        if (started.get() == maxWorkers) {
            return;
        }
        synchronized (starting) {
            if (started.get() < maxWorkers && !finished) {
                Worker worker = new Worker(factory, newest);
                worker.thread.start();
                newest = worker;
                started.incrementAndGet();
            }
        }
    }

    void interrupt() {
        synchronized (starting) {
            for (Worker worker = newest; worker != null; worker = worker.older) {
                worker.thread.interrupt();
            }
        }
    }

    /** Lets the workers end, once they have fired the timers that they hold. The loop has run its last turn. */
    void finish() {
        synchronized (starting) {
            finished = true;
        }
        for (Worker worker = newest; worker != null; worker = worker.older) {
            LockSupport.unpark(worker.thread);
        }
    }

    /** Waits for the workers to end after {@link #finish}, and tells whether they have. */
    boolean awaitEnd(long nanos) throws InterruptedException {
        long start = System.nanoTime();
        for (Worker worker = newest; worker != null; worker = worker.older) {
            TimeUnit.NANOSECONDS.timedJoin(worker.thread, nanos - (System.nanoTime() - start));
        }
        return haveEnded();
    }

    boolean haveEnded() {
        Worker worker = newest;
        while (worker != null && !worker.thread.isAlive()) {
            worker = worker.older;
        }
        return worker == null;
    }

    /**
     * While a timer is due and every worker is busy, the loop has nothing to do but keep its inbox short. It then
     * publishes a time before any deadline, so that new timers do not wake it. The first worker to become idle does.
     */
    @Override
    public long nextPollTime() {
        long next = timers.nextPollTime();
        synchronized (this) {
            loopNeedsWorker = firstIdle == null && next <= clock.now();
            if (!loopNeedsWorker) {
                return next;
            }
        }
        gate.publish(LoopTimer.EARLIEST + 1);
        return Deadlines.after(clock.now(), WakeupGate.CLEANUP_NANOS);
    }

    @Override
    public int expire(long now, int limit) {
        int handed = 0;
        // Only this thread takes workers off the idle list, so one that is seen there stays there.
        for (LoopTimer timer; handed < limit && hasIdle() && (timer = timers.claimDue(now, handed == 0)) != null; ) {
            Worker worker = takeIdle();
            worker.handed = timer;
            LockSupport.unpark(worker.thread);
            handed++;
        }
        return handed;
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
            // This goes past the gate, which would drop it if the loop had yet to publish its wait.
            waiter.wake();
        }
    }

    private final class Worker implements Runnable {
        final @Nullable Worker older;
        final Thread thread;

        @Nullable
        Worker nextIdle;

        volatile @Nullable LoopTimer handed;

        Worker(ThreadFactory factory, @Nullable Worker older) {
            this.older = older;
            thread = LoopRunner.newThread(factory, this);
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
            fire.accept(timer);
            return true;
        }

        /** A queue that throws is broken, and ends the loop as it would on the loop's own thread. */
        private @Nullable LoopTimer claimDue() {
            try {
                return timers.claimDue(clock.now(), true);
            } catch (RuntimeException | Error failure) {
                timers.loop.report(failure);
                timers.loop.stop();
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
