package dev.timerlab.concurrent;

import dev.timerlab.loop.LoopTimer;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A one-shot task, which is its own timer. Most timeouts are cancelled before anyone runs or awaits them, so the {@link
 * FutureTask} that does both is made only when it is needed.
 */
final class DelayedTask<V> extends LoopTimer implements ScheduledTask<V> {
    @SuppressWarnings("rawtypes") // A class literal has no type arguments.
    private static final AtomicReferenceFieldUpdater<? super DelayedTask<?>, @Nullable Object> WORK =
            AtomicReferenceFieldUpdater.newUpdater(DelayedTask.class, Object.class, "work");

    private final TimerScheduler scheduler;
    private final long deadline;
    private final boolean callable;

    /** The user's task at first. Then an {@link Outcome}, or null if it was cancelled without one. */
    private volatile @Nullable Object work;

    /** A type of our own, since the user's task may be a {@code FutureTask} too. */
    private static final class Outcome<V> extends FutureTask<V> {
        Outcome(Callable<V> task) {
            super(task);
        }
    }

    DelayedTask(TimerScheduler scheduler, Runnable task, long deadline) {
        this(scheduler, task, false, deadline);
    }

    DelayedTask(TimerScheduler scheduler, Callable<V> task, long deadline) {
        this(scheduler, task, true, deadline);
    }

    private DelayedTask(TimerScheduler scheduler, Object task, boolean callable, long deadline) {
        super(scheduler.loop);
        this.scheduler = scheduler;
        this.callable = callable;
        this.deadline = deadline;
        WORK.lazySet(this, task);
    }

    void start() {
        start(deadline);
    }

    @Override
    protected void fire() {
        scheduler.dispatch(this);
    }

    @Override
    public void run() {
        Outcome<V> outcome = outcome();
        if (scheduler.isHalted()) {
            cancel(false);
        } else if (outcome != null) {
            outcome.run();
        }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        Object found = work;
        boolean cancelled = found != null && !(found instanceof Outcome<?>) && WORK.compareAndSet(this, found, null);
        if (cancelled || (work instanceof Outcome<?> outcome && outcome.cancel(mayInterruptIfRunning))) {
            cancel();
            return true;
        }
        return false;
    }

    @Override
    public boolean isCancelled() {
        Object found = work;
        return found == null || (found instanceof Outcome<?> outcome && outcome.isCancelled());
    }

    @Override
    public boolean isDone() {
        Object found = work;
        return found == null || (found instanceof Outcome<?> outcome && outcome.isDone());
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        return outcomeUnlessCancelled().get();
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        return outcomeUnlessCancelled().get(timeout, unit);
    }

    @Override
    public boolean isPeriodic() {
        return false;
    }

    @Override
    public TimerScheduler scheduler() {
        return scheduler;
    }

    @Override
    public long dueAt() {
        return deadline;
    }

    private Outcome<V> outcomeUnlessCancelled() {
        Outcome<V> outcome = outcome();
        if (outcome == null) {
            throw new CancellationException();
        }
        return outcome;
    }

    @SuppressWarnings("unchecked") // The constructors took a Callable<V>, or a Runnable, whose result is null.
    private @Nullable Outcome<V> outcome() {
        Object found = work;
        if (found != null && !(found instanceof Outcome<?>)) {
            Callable<?> task = callable ? (Callable<?>) found : Executors.callable((Runnable) found);
            WORK.compareAndSet(this, found, new Outcome<>(task));
            found = work;
        }
        return (Outcome<V>) found;
    }
}
