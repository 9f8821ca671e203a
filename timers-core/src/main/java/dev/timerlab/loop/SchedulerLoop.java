package dev.timerlab.loop;

import dev.timerlab.Deadlines;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link TimerLoop} whose timers run as an executor's tasks do: on threads that start when they are first needed, and
 * that a shutdown can interrupt. An interrupt that was meant for one timer never reaches the next.
 *
 * <p>This class is for adapters. Applications use {@link dev.timerlab.concurrent.TimerScheduler}, which is built on it.
 */
public final class SchedulerLoop {
    /** The number of threads for a loop in virtual time, which the adapter runs itself with {@link TimerLoop#run}. */
    public static final int VIRTUAL = -1;

    /** How long a thread that may end stays without a timer. */
    private static final long KEEP_ALIVE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final TimerLoop loop;
    private final int threads;
    private final ThreadFactory factory;
    private final Consumer<List<LoopTimer>> whenEnded;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final AtomicLong completed = new AtomicLong();
    private final OwnThread ownThread = new OwnThread();
    private final Consumer<LoopTimer> fire = this::fire;

    private @Nullable WorkerPool pool;
    private volatile boolean workerFailureReported;
    private volatile boolean interrupting;

    /**
     * Builds a loop, and starts no thread yet.
     *
     * @param settings those of the loop, whose factory makes every thread
     * @param service the class that users know the loop by
     * @param threads how many timers may run at a time, or {@link #VIRTUAL}. With 1, the loop's own thread runs them. With
     *     0 it does too, and it ends whenever no timer is pending
     * @param whenEnded given the abandoned timers when the loop ends; it is called again if it runs out of memory
     */
    public SchedulerLoop(LoopBuilder settings, Class<?> service, int threads, Consumer<List<LoopTimer>> whenEnded) {
        this.threads = threads;
        this.whenEnded = whenEnded;
        factory = settings.threads;
        loop = new TimerLoop(settings, service, new Hooks());
    }

    /**
     * Gives the loop.
     *
     * @return the loop
     */
    public TimerLoop loop() {
        return loop;
    }

    /**
     * Starts the threads for a timer that has just been started: the loop's own, and one more of a pool. If no thread can
     * run the timer, it cancels the timer and throws what the factory or the thread threw.
     *
     * @param timer the timer
     */
    public void startThreadsFor(LoopTimer timer) {
        try {
            if (pool != null) {
                grow(pool);
            }
            if (threads != VIRTUAL && !loop.runner.hasStarted()) {
                loop.runner.ensureStarted(factory, threads == 0 ? ownThread::isIdle : LoopRunner.NEVER);
            }
        } catch (RuntimeException | Error cannotStart) {
            // If the timer has ended, another caller's thread has fired it or a shutdown has returned it.
            if (timer.cancel()) {
                throw cannotStart;
            }
        }
    }

    /**
     * Counts the timers that wait, for their deadline or for a thread.
     *
     * @return the pending timers, less the periodic ones that are running
     */
    public int countWaiting() {
        return loop.timers.countWaiting();
    }

    /**
     * Takes a snapshot of the counts. They are exact while nothing changes, and otherwise close.
     *
     * @return the counts
     */
    public LoopStatistics statistics() {
        return loop.timers.statistics(completed.get());
    }

    /**
     * Lists the pending timers, in time that is proportional to their number.
     *
     * @return the timers; it may name one twice, and some that have ended
     */
    public List<LoopTimer> listTimers() {
        return loop.timers.list();
    }

    /**
     * Numbers a timer that is about to be started, to order it among those with the same deadline.
     *
     * @return a number above those of the timers that this thread has started, until it wraps
     */
    public int nextSequence() {
        return (int) loop.pending.stripes.current().started;
    }

    /** Interrupts the timers that are running, and any that start from now on. */
    public void interrupt() {
        interrupting = true;
        if (pool != null) {
            pool.interrupt();
        } else {
            ownThread.interrupt();
        }
    }

    /**
     * Tells whether the loop and its workers are done.
     *
     * @return true if the loop has ended and no timer is running
     */
    public boolean isTerminated() {
        return ended.getCount() == 0 && (pool == null || pool.haveEnded());
    }

    /**
     * Waits for {@link #isTerminated}.
     *
     * @param nanos how long to wait at most
     * @return whether it is true
     * @throws InterruptedException if the thread is interrupted while it waits
     */
    public boolean awaitTermination(long nanos) throws InterruptedException {
        long start = System.nanoTime();
        return isTerminated()
                || (ended.await(nanos, TimeUnit.NANOSECONDS)
                        && (pool == null || pool.awaitEnd(Math.max(0, nanos) - (System.nanoTime() - start))));
    }

    /** Clears the last timer's interrupt before it reads the flag, so that one from {@link #interrupt} is never lost. */
    private void fire(LoopTimer timer) {
        Thread.interrupted();
        if (interrupting) {
            Thread.currentThread().interrupt();
        }
        loop.timers.fire(timer);
        completed.incrementAndGet();
    }

    /** A pool that cannot grow works on with the threads that it has, and reports that once. */
    private void grow(WorkerPool workers) {
        try {
            workers.grow(factory);
        } catch (RuntimeException | Error cannotStart) {
            if (!workers.hasWorker()) {
                throw cannotStart;
            }
            if (!workerFailureReported) {
                workerFailureReported = true;
                loop.report(cannotStart);
            }
        }
    }

    /** What a {@link TimerLoop} does differently for a scheduler. */
    final class Hooks {
        boolean isVirtual() {
            return threads == VIRTUAL;
        }

        /** Returns the timers as the loop's turns are to see them. */
        Timers firing(SharedTimerQueue timers, WakeupGate gate, Waiter waiter) {
            if (threads <= 1) {
                return ownThread;
            }
            pool = new WorkerPool(timers, gate, waiter, threads, fire);
            return pool;
        }

        void loopEnded(List<LoopTimer> abandoned) {
            if (pool != null) {
                pool.finish();
            }
            whenEnded.accept(abandoned);
            ended.countDown();
        }
    }

    /** Fires the timers on the loop's thread, and tells whether that thread is idle enough to end. */
    private final class OwnThread implements Timers {
        /** The thread while it fires timers. The monitor keeps an interrupt from reaching it at any other time. */
        private @Nullable Thread firing;

        private int firedInLastTurn;

        @Override
        public long nextPollTime() {
            long next = loop.timers.nextPollTime();
            return threads == 0 ? Math.min(next, Deadlines.after(loop.clock().now(), KEEP_ALIVE_NANOS)) : next;
        }

        @Override
        public int expire(long now, int limit) {
            setFiring(Thread.currentThread());
            try {
                firedInLastTurn = loop.timers.expire(now, limit, fire);
                return firedInLastTurn;
            } finally {
                setFiring(null);
                Thread.interrupted();
            }
        }

        boolean isIdle() {
            return firedInLastTurn == 0 && loop.pending() == 0;
        }

        synchronized void interrupt() {
            if (firing != null) {
                firing.interrupt();
            }
        }

        private synchronized void setFiring(@Nullable Thread thread) {
            firing = thread;
        }
    }
}
