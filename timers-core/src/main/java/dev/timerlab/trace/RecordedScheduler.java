package dev.timerlab.trace;

import dev.timerlab.trace.TaskTimers.Timer;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes every call to a scheduler, and records the tasks that have a delay. */
final class RecordedScheduler implements ScheduledExecutorService, AutoCloseable {
    private final ScheduledExecutorService scheduler;
    private final TaskTimers timers;

    RecordedScheduler(ScheduledExecutorService scheduler, TaskTimers timers) {
        this.scheduler = scheduler;
        this.timers = timers;
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return record(
                task, delay, unit, timer -> scheduler.schedule(new RecordedRunnable(timer, task, null), delay, unit));
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        return record(task, delay, unit, timer -> scheduler.schedule(new RecordedCallable<>(timer, task), delay, unit));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long first, long period, TimeUnit unit) {
        return record(task, first, unit, timer -> {
            Runnable run = new RecordedRunnable(timer, task, () -> timer.armAfterLastDeadline(unit.toNanos(period)));
            return scheduler.scheduleAtFixedRate(run, first, period, unit);
        });
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long first, long delay, TimeUnit unit) {
        return record(task, first, unit, timer -> {
            Runnable run = new RecordedRunnable(timer, task, () -> timer.armAfter(unit.toNanos(delay)));
            return scheduler.scheduleWithFixedDelay(run, first, delay, unit);
        });
    }

    @Override
    public void shutdown() {
        scheduler.shutdown();
        timers.sweep();
    }

    @Override
    public List<Runnable> shutdownNow() {
        List<Runnable> waiting = scheduler.shutdownNow();
        timers.dropAll();
        return waiting;
    }

    /**
     * Closes the scheduler in its own way. Before Java 19 the JDK's executors have no {@code close}, and a container such as
     * Spring calls {@code shutdown} on them. It calls this method on the wrapper, so this then does the same.
     */
    @Override
    public void close() {
        try {
            if (scheduler instanceof AutoCloseable closeable) {
                closeable.close();
            } else {
                scheduler.shutdown();
            }
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception undeclared) {
            throw new IllegalStateException(undeclared);
        }
        timers.sweep();
    }

    @Override
    public String toString() {
        return scheduler.toString();
    }

    @Override
    public boolean isShutdown() {
        return scheduler.isShutdown();
    }

    @Override
    public boolean isTerminated() {
        return scheduler.isTerminated();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return scheduler.awaitTermination(timeout, unit);
    }

    @Override
    public void execute(Runnable task) {
        scheduler.execute(task);
    }

    @Override
    public <T> Future<T> submit(Callable<T> task) {
        return scheduler.submit(task);
    }

    @Override
    public <T> Future<T> submit(Runnable task, T result) {
        return scheduler.submit(task, result);
    }

    @Override
    public Future<?> submit(Runnable task) {
        return scheduler.submit(task);
    }

    @Override
    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) throws InterruptedException {
        return scheduler.invokeAll(tasks);
    }

    @Override
    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException {
        return scheduler.invokeAll(tasks, timeout, unit);
    }

    @Override
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks) throws InterruptedException, ExecutionException {
        return scheduler.invokeAny(tasks);
    }

    @Override
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return scheduler.invokeAny(tasks, timeout, unit);
    }

    /** The timer starts first, since the task may run before the scheduler returns its future. */
    private <V> ScheduledFuture<V> record(
            Object task, long delay, TimeUnit unit, Function<Timer, ScheduledFuture<V>> submit) {
        Objects.requireNonNull(task, "task");
        Timer timer = timers.start(unit.toNanos(delay));
        try {
            ScheduledFuture<V> future = submit.apply(timer);
            timer.belongsTo(future);
            return new RecordedFuture<>(future, timer);
        } catch (RuntimeException | Error refused) {
            timer.drop();
            throw refused;
        }
    }

    /** Records each run of a task, which is periodic if it has a way to be set again. It prints as the task does, since a future's {@code toString} shows it. */
    private record RecordedRunnable(
            Timer timer, Runnable task, @Nullable Runnable rearm) implements Runnable {
        @Override
        public void run() {
            if (!timer.fire()) {
                return;
            }
            boolean threw = true;
            try {
                task.run();
                threw = false;
            } finally {
                timer.finish(threw && rearm != null);
            }
            if (rearm != null) {
                rearm.run();
            }
        }

        @Override
        public String toString() {
            return task.toString();
        }
    }

    /** As {@link RecordedRunnable}, for a task with a result. */
    private record RecordedCallable<V>(Timer timer, Callable<V> task) implements Callable<V> {
        @Override
        public V call() throws Exception {
            if (!timer.fire()) {
                throw new CancellationException();
            }
            try {
                return task.call();
            } finally {
                timer.finish(false);
            }
        }

        @Override
        public String toString() {
            return task.toString();
        }
    }
}
