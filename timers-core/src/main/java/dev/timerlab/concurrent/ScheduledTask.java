package dev.timerlab.concurrent;

import dev.timerlab.loop.Clock;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;

/** A future whose delay and order come from a deadline on its scheduler's clock. */
interface ScheduledTask<V> extends RunnableScheduledFuture<V> {
    Clock clock();

    long dueAt();

    /** Numbers the tasks in the order in which they were scheduled, so that no two compare as equal. */
    int sequence();

    @Override
    default long getDelay(TimeUnit unit) {
        return unit.convert(dueAt() - clock().now(), TimeUnit.NANOSECONDS);
    }

    @Override
    default int compareTo(Delayed other) {
        if (!(other instanceof ScheduledTask<?> task)) {
            return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
        }
        int byTime = task.clock().equals(clock())
                ? Long.compare(dueAt(), task.dueAt())
                : Long.compare(getDelay(TimeUnit.NANOSECONDS), task.getDelay(TimeUnit.NANOSECONDS));
        int order = byTime != 0 ? byTime : Integer.compare(sequence(), task.sequence());
        // Each scheduler numbers its own tasks, so those of two schedulers can still be level.
        return order != 0 ? order : Integer.compare(System.identityHashCode(this), System.identityHashCode(task));
    }
}
