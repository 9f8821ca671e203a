package dev.timerlab.concurrent;

import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;

/** A future whose delay and order come from a deadline on its scheduler's clock. */
interface ScheduledTask<V> extends RunnableScheduledFuture<V> {
    TimerScheduler scheduler();

    long dueAt();

    @Override
    default long getDelay(TimeUnit unit) {
        return unit.convert(dueAt() - scheduler().loop.clock().now(), TimeUnit.NANOSECONDS);
    }

    @Override
    default int compareTo(Delayed other) {
        if (other instanceof ScheduledTask<?> task && task.scheduler().equals(scheduler())) {
            return Long.compare(dueAt(), task.dueAt());
        }
        return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
    }
}
