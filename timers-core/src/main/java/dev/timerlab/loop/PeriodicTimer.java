package dev.timerlab.loop;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A timer that goes back into the queue when each run ends, on whichever thread that is. */
final class PeriodicTimer extends LoopTimer {
    /** Whether it has left the queue for a run. The queue's monitor guards this and {@link #runDue}. */
    boolean running;
    /** When the current run was due. */
    long runDue;

    private final long period;
    private final Repeat repeat;
    private final Executor executor;
    private final Runnable oneRun = this::runOnce;

    private volatile @Nullable Runnable callback;

    PeriodicTimer(TimerLoop loop, Runnable callback, long period, Repeat repeat, Executor executor) {
        super(loop);
        this.callback = callback;
        this.period = period;
        this.repeat = repeat;
        this.executor = executor;
    }

    @Override
    protected void fire() {
        boolean taken = false;
        try {
            executor.execute(oneRun);
            taken = true;
        } finally {
            if (!taken) {
                timers.rearm(this);
            }
        }
    }

    @Override
    boolean dropCallback() {
        callback = null;
        return true;
    }

    long deadlineAfterRun(long now) {
        return repeat.next(runDue, now, period);
    }

    private void runOnce() {
        Runnable toRun = callback;
        if (toRun != null && status() == Status.PENDING) {
            loop().runReporting(toRun);
        }
        timers.rearm(this);
    }
}
