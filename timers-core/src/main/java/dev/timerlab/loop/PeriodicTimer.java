package dev.timerlab.loop;

import dev.timerlab.internal.WrappedTask;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A timer that goes back into the queue when each run ends, on whichever thread that is. */
final class PeriodicTimer extends LoopTimer {
    /** Whether it has left the queue for a run. The queue's monitor guards this and the next two. */
    boolean running;
    /** When the current run was due. */
    long runDue;
    /** The deadline that a reset during the current run has chosen, or else {@link #RUNNING}. */
    long resetTo = RUNNING;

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
        loop().runReporting(toRun);
        timers.probe.finished(this, toRun instanceof WrappedTask wrapped && wrapped.hasDied());
        timers.rearm(this);
    }

    @Override
    void runHere() {
        fire();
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

    long deadlineAfterRun(long now) {
        return resetTo == RUNNING ? repeat.next(runDue, now, period) : resetTo;
    }
}
