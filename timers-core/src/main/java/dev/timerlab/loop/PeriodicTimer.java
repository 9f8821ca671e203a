package dev.timerlab.loop;

import dev.timerlab.internal.WrappedTask;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A timer that goes back into the queue when each run ends, on whichever thread that is. */
final class PeriodicTimer extends LoopTimer implements Runnable {
    /** When the current run was due. The queue's monitor guards the writes of this and the next three fields. */
    long runDue;
    /** The deadline that a reset during the current run has chosen, or else {@link #RUNNING}. */
    long resetTo = RUNNING;

    @Nullable
    PeriodicTimer previousRunning;

    @Nullable
    PeriodicTimer nextRunning;

    private final long period;
    private final Repeat repeat;
    private final @Nullable Executor worker;

    private volatile @Nullable Runnable callback;

    PeriodicTimer(TimerLoop loop, Runnable callback, long period, Repeat repeat, @Nullable Executor worker) {
        super(loop);
        this.callback = callback;
        this.period = period;
        this.repeat = repeat;
        this.worker = worker;
    }

    @Override
    protected @Nullable Executor worker() {
        return worker;
    }

    @Override
    protected void fire() {
        Runnable toRun = callback;
        if (toRun == null || due() != RUNNING) {
            skipRun();
            return;
        }
        timers.probe.started(this);
        timers.callbacks.run(toRun);
        timers.probe.finished(this, toRun instanceof WrappedTask wrapped && wrapped.hasDied());
        timers.rearm(this);
    }

    @Override
    void runHere() {
        fire();
    }

    @Override
    Runnable asTask() {
        return this;
    }

    @Override
    public void run() {
        runHere();
    }

    @Override
    void skipRun() {
        super.skipRun();
        timers.rearm(this);
    }

    @Override
    boolean dropCallback() {
        callback = null;
        return true;
    }

    /** Returns the user's own task, or null once the timer has been cancelled. */
    @Nullable
    Object task() {
        Runnable toRun = callback;
        return toRun instanceof WrappedTask wrapped ? wrapped.unwrap() : toRun;
    }

    /** Marks the timer as running, unless its deadline is no longer this one. */
    boolean beginRun(long deadline) {
        runDue = deadline;
        resetTo = RUNNING;
        return swapDue(deadline, RUNNING);
    }

    /** Sets the deadline that follows a run, unless the timer has ended meanwhile. */
    boolean arm(long deadline) {
        Object task = task();
        if (task == null || due() != RUNNING) {
            return false;
        }
        timers.probe.scheduled(this, task, deadline);
        if (swapDue(RUNNING, deadline)) {
            return true;
        }
        timers.probe.cancelled(this);
        return false;
    }

    long deadlineAfterRun(long now) {
        return resetTo == RUNNING ? repeat.next(runDue, now, period) : resetTo;
    }
}
