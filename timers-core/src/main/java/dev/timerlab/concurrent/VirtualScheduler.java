package dev.timerlab.concurrent;

import dev.timerlab.Deadlines;
import dev.timerlab.loop.Clock;
import dev.timerlab.loop.TimerLoop;
import dev.timerlab.loop.Waiter;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/**
 * A scheduler for testing timeouts without sleeping. It has no thread: tasks run inside {@link #advance}, on the thread
 * that calls it, each with the clock at its deadline. Any thread may schedule and cancel.
 *
 * <p>Waiting on a future does not move the clock, so advance first. {@link #awaitTermination} and {@link #close} do move
 * it.
 */
public final class VirtualScheduler extends TimerScheduler {
    private final SteppedTime time;
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

    VirtualScheduler() {
        this(new SteppedTime());
    }

    private VirtualScheduler(SteppedTime time) {
        super(builder().loop(TimerLoop.builder().clock(time).waiter(clock -> time)), true);
        this.time = time;
    }

    /**
     * Gives the virtual clock, for code under test that reads the time.
     *
     * @return a clock in nanoseconds, which starts at 0
     */
    public Clock clock() {
        return time;
    }

    /**
     * Gives what the tasks have thrown. Otherwise that goes only to their futures, which the code under test may not read.
     *
     * @return the failures so far, in order
     */
    public List<Throwable> failures() {
        return List.copyOf(failures);
    }

    /**
     * Moves the clock, and runs in order the tasks that come due, those that they schedule included.
     *
     * @param duration how far; 0 runs what is due now
     */
    public void advance(Duration duration) {
        advance(TimeUnit.NANOSECONDS.convert(duration), TimeUnit.NANOSECONDS);
    }

    /**
     * Moves the clock, as {@link #advance(Duration)} does.
     *
     * @param duration how far
     * @param unit the duration's unit
     */
    public synchronized void advance(long duration, TimeUnit unit) {
        if (duration < 0) {
            throw new IllegalArgumentException("the clock cannot go back: " + duration);
        }
        runFor(unit.toNanos(duration));
        time.skipToHorizon();
    }

    /** Moves the clock until the scheduler has terminated, or by the timeout. */
    @Override
    public synchronized boolean awaitTermination(long timeout, TimeUnit unit) {
        runFor(Math.max(0, unit.toNanos(timeout)));
        if (!isTerminated()) {
            time.skipToHorizon();
        }
        return isTerminated();
    }

    /** Shuts down and runs the tasks that are left, except those whose delay is too long ever to pass, which it cancels. */
    @Override
    public void close() {
        shutdown();
        if (!awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS)) {
            discard(shutdownNow());
        }
    }

    @Override
    <V> DelayedTask<V> newTask(Object task, long deadline, int sequence) {
        return new DelayedTask<>(loop, task, deadline, sequence) {
            @Override
            void failed(Throwable failure) {
                taskFailed(failure);
            }
        };
    }

    @Override
    void taskFailed(Throwable failure) {
        failures.add(failure);
    }

    private void runFor(long nanos) {
        if (loop.inLoop()) {
            throw new IllegalStateException("a task cannot move its own scheduler's clock");
        }
        boolean interrupted = Thread.interrupted();
        time.allow(nanos);
        try {
            loop.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A virtual clock that any thread can read, and a waiter that jumps it to each deadline up to a horizon. */
    private static final class SteppedTime implements Clock, Waiter {
        private volatile long now;
        private volatile long horizon;

        @Override
        public long now() {
            return now;
        }

        /** Puts the horizon this far ahead. It stays below the maximum, so that a saturated delay never passes. */
        void allow(long nanos) {
            horizon = Math.min(Deadlines.after(now, nanos), Long.MAX_VALUE - 1);
        }

        void skipToHorizon() {
            now = horizon;
        }

        @Override
        public boolean await(long deadline) {
            if (deadline > horizon) {
                return false;
            }
            now = Math.max(now, deadline);
            return true;
        }

        @Override
        public void wake() {
            // A virtual wait never blocks.
        }

        @Override
        public boolean waitsInRealTime() {
            return false;
        }
    }
}
