package dev.timerlab.concurrent;

import dev.timerlab.internal.WrappedTask;
import dev.timerlab.loop.Clock;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A periodic task. It ends when it is cancelled, when it throws, or when its scheduler shuts down. */
final class PeriodicTask extends FutureTask<@Nullable Void> implements ScheduledTask<@Nullable Void> {
    private final TimerScheduler scheduler;
    private final int sequence;

    /** Whether it is between runs. A run and a shutdown race to clear this, so only one of them gets the task. */
    private final AtomicBoolean waiting = new AtomicBoolean(true);

    private volatile @Nullable Runnable command;
    private volatile boolean died;
    private volatile @Nullable LoopTimer timer;
    /** What {@link #dueAt} returns while the timer has no deadline, because it is running or has ended. */
    private volatile long lastDeadline;

    PeriodicTask(TimerScheduler scheduler, Runnable task, int sequence) {
        super(task, null);
        this.command = task;
        this.scheduler = scheduler;
        this.sequence = sequence;
    }

    LoopTimer start(long delay, long period, TimeUnit unit, Repeat repeat) {
        lastDeadline = scheduler.loop.deadlineIn(delay, unit);
        LoopTimer started = scheduler.loop.repeat(new Run(), delay, period, unit, repeat);
        timer = started;
        // The first run may have thrown already, when done() had no timer to cancel.
        if (isDone()) {
            started.cancel();
        }
        return started;
    }

    /** Prevents all further runs, and returns true. During a run it returns false, and the task cancels itself later. */
    boolean withdraw() {
        return waiting.getAndSet(false);
    }

    @Override
    public void run() {
        if (scheduler.isEndingPeriodicTasks()) {
            cancel(false);
        } else {
            runIfWaiting();
        }
    }

    @Override
    protected void setException(Throwable failure) {
        super.setException(failure);
        died = !isCancelled();
        scheduler.taskFailed(failure);
    }

    @Override
    protected void done() {
        command = null;
        keepDeadline();
        LoopTimer started = timer;
        if (started != null) {
            started.cancel();
        }
        scheduler.periodic.remove(this);
    }

    /** Notes the timer's deadline before the timer ends, so that {@link #getDelay} stays right. */
    void keepDeadline() {
        try {
            lastDeadline = dueAt();
        } catch (OutOfMemoryError noRoom) {
            // An outdated delay is better than a timer that is never cancelled.
        }
    }

    @Override
    public boolean isPeriodic() {
        return true;
    }

    @Override
    public Clock clock() {
        return scheduler.loop.clock();
    }

    @Override
    public long dueAt() {
        LoopTimer started = timer;
        return started == null ? lastDeadline : started.deadline().orElse(lastDeadline);
    }

    @Override
    public int sequence() {
        return sequence;
    }

    private void runIfWaiting() {
        if (waiting.getAndSet(false)) {
            lastDeadline = clock().now();
            runAndReset();
            waiting.set(true);
            if (scheduler.isEndingPeriodicTasks() && withdraw()) {
                cancel(false);
            }
        }
    }

    private final class Run implements WrappedTask {
        @Override
        public void run() {
            runIfWaiting();
        }

        @Override
        public Object unwrap() {
            Runnable task = command;
            return task == null ? this : task;
        }

        @Override
        public boolean hasDied() {
            return died;
        }
    }
}
