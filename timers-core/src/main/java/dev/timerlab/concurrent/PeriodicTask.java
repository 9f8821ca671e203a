package dev.timerlab.concurrent;

import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A periodic task. It ends when it is cancelled, when it throws, or when its scheduler shuts down. */
final class PeriodicTask extends FutureTask<@Nullable Void> implements ScheduledTask<@Nullable Void> {
    private final TimerScheduler scheduler;

    private volatile @Nullable LoopTimer timer;
    /** The deadline when it was last seen, for while the timer has none. */
    private volatile long lastDeadline;

    private volatile boolean running;

    PeriodicTask(TimerScheduler scheduler, Runnable task) {
        super(task, null);
        this.scheduler = scheduler;
    }

    void start(long delay, long period, TimeUnit unit, Repeat repeat) {
        lastDeadline = scheduler.loop.deadlineIn(delay, unit);
        LoopTimer started = scheduler.loop.repeat(this, delay, period, unit, repeat, scheduler::dispatch);
        timer = started;
        if (isDone()) {
            started.cancel();
        }
    }

    boolean isRunning() {
        return running;
    }

    @Override
    public void run() {
        if (scheduler.isShutdown()) {
            cancel(false);
            return;
        }
        lastDeadline = scheduler.loop.clock().now();
        running = true;
        runAndReset();
        running = false;
        if (scheduler.isShutdown()) {
            cancel(false);
        }
    }

    @Override
    protected void done() {
        lastDeadline = dueAt();
        LoopTimer started = timer;
        if (started != null) {
            started.cancel();
        }
        scheduler.forget(this);
    }

    @Override
    public boolean isPeriodic() {
        return true;
    }

    @Override
    public TimerScheduler scheduler() {
        return scheduler;
    }

    @Override
    public long dueAt() {
        LoopTimer started = timer;
        return started == null ? lastDeadline : started.deadline().orElse(lastDeadline);
    }
}
