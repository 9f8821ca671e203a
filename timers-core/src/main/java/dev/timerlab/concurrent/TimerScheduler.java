package dev.timerlab.concurrent;

import dev.timerlab.concurrent.SingleThread.Kind;
import dev.timerlab.internal.LoopAccess;
import dev.timerlab.internal.LoopControl;
import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.LoopFullException;
import dev.timerlab.loop.LoopStoppedException;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import dev.timerlab.loop.TimerLoop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * A {@link ScheduledExecutorService} on a {@link TimerLoop}. It behaves as a {@link
 * java.util.concurrent.ScheduledThreadPoolExecutor} does by default, except that cancelling frees the task at once.
 *
 * <p>So it starts its threads when it first needs them, and they are not daemon threads. After {@link #shutdown}, delayed
 * tasks still run and periodic ones are cancelled, unless the {@link #builder} says otherwise. A task that throws ends its future, and a periodic one does not run
 * again. It holds up to {@link LoopBuilder#MAX_PENDING} tasks.
 *
 * <p>Every task that it accepts ends in exactly one way: it runs, it is cancelled, or {@link #shutdownNow} returns it. If
 * the thread that keeps time fails, the scheduler shuts down and cancels the tasks that are left.
 *
 * <p>If a thread cannot start, a pool carries on with the threads that it has, and reports the first failure to the error
 * handler. If no thread could run the task, the call throws and has accepted nothing. Later calls try again.
 */
public sealed class TimerScheduler extends AbstractExecutorService implements ScheduledExecutorService, AutoCloseable
        permits VirtualScheduler {
    final TimerLoop loop;

    /** Its monitor also keeps a shutdown from coming between starting a periodic task and listing it. */
    final PeriodicTasks periodic = new PeriodicTasks();

    private final LoopControl control;
    private final TaskThreads threads;
    private final SchedulerBuilder settings;
    private final LongAdder rejected = new LongAdder();

    /** The futures of {@code invokeAny}. Each reaches the loop inside another task, so cancelling that is not enough. */
    private final Set<Future<?>> invoked = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private volatile boolean shutdown;

    TimerScheduler(SchedulerBuilder settings, boolean virtual) {
        this.settings = settings;
        control = LoopAccess.build(settings.loopSettings(), TimerScheduler.class);
        loop = control.loop();
        if (settings.threads > 1) {
            threads = new WorkerPool(control, settings.threads, this::loopHasEnded);
        } else {
            Kind own = settings.threads == 0 ? Kind.ON_DEMAND : Kind.KEPT;
            threads = new SingleThread(control, virtual ? Kind.BORROWED : own, this::loopHasEnded);
        }
        control.dispatchWith(threads);
    }

    /**
     * Creates a scheduler whose one thread keeps time and runs the tasks.
     *
     * @return the scheduler
     */
    public static TimerScheduler create() {
        return create(1);
    }

    /**
     * Creates a scheduler that runs several tasks at a time.
     *
     * @param threads how many; if more than 1, one more thread keeps time. With 0, as in the JDK, there is one thread while
     *     there are tasks, and none otherwise
     * @return the scheduler
     */
    public static TimerScheduler create(int threads) {
        return builder().threads(threads).build();
    }

    /**
     * Creates a scheduler with threads of your own.
     *
     * @param threads how many tasks may run at a time
     * @param factory makes every thread
     * @return the scheduler
     */
    public static TimerScheduler create(int threads, ThreadFactory factory) {
        return builder().threads(threads).threadFactory(factory).build();
    }

    /**
     * Creates a scheduler with another queue, way of waiting or thread factory.
     *
     * @param threads how many tasks may run at a time
     * @param settings those of its loop, whose factory makes every thread
     * @return the scheduler
     */
    public static TimerScheduler create(int threads, LoopBuilder settings) {
        return builder().threads(threads).loop(settings).build();
    }

    /**
     * Gives the default settings, to change and build from.
     *
     * @return the settings
     */
    public static SchedulerBuilder builder() {
        return new SchedulerBuilder();
    }

    /**
     * Creates a scheduler for tests, which has no thread and whose time moves only when it is told to.
     *
     * @return the scheduler, with its clock at 0
     */
    public static VirtualScheduler virtual() {
        return new VirtualScheduler();
    }

    /**
     * Counts the tasks that wait for their time or for a thread, as {@code getQueue().size()} does in the JDK.
     *
     * @return their number
     */
    public int pending() {
        return control.countWaiting();
    }

    /**
     * Takes a snapshot of the scheduler's counts. Its cost does not depend on the number of tasks.
     *
     * @return the counts
     */
    public SchedulerStatistics statistics() {
        return threads.statistics(rejected.sum());
    }

    @Override
    public String toString() {
        SchedulerStatistics counts = statistics();
        String state = isShutdown() ? "Shutting down" : "Running";
        return super.toString() + "[" + (isTerminated() ? "Terminated" : state)
                + ", pending tasks = " + counts.pending()
                + ", active tasks = " + counts.active()
                + ", completed tasks = " + counts.completed()
                + ", cancelled tasks = " + counts.cancelled()
                + ", rejected tasks = " + counts.rejected() + "]";
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
        return start(command, command, delay, unit);
    }

    @Override
    @SuppressWarnings("UnnecessaryMethodReference") // It keeps a task that is also a Runnable from being run as one.
    public <V> ScheduledFuture<V> schedule(Callable<V> callable, long delay, TimeUnit unit) {
        Callable<V> work = callable instanceof Runnable ? callable::call : callable;
        return start(callable, work, delay, unit);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable command, long initialDelay, long period, TimeUnit unit) {
        return repeat(command, initialDelay, period, unit, Repeat.FIXED_RATE_CATCH_UP);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable command, long initialDelay, long delay, TimeUnit unit) {
        return repeat(command, initialDelay, delay, unit, Repeat.FIXED_DELAY);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // As in the JDK's scheduler, nobody learns if the command throws.
    public void execute(Runnable command) {
        submit(command);
    }

    @Override
    public Future<?> submit(Runnable task) {
        return schedule(task, 0, TimeUnit.NANOSECONDS);
    }

    @Override
    public <T> Future<T> submit(Runnable task, T result) {
        return submit(Executors.callable(task, result));
    }

    @Override
    public <T> Future<T> submit(Callable<T> task) {
        return schedule(task, 0, TimeUnit.NANOSECONDS);
    }

    @Override
    public void shutdown() {
        synchronized (periodic) {
            if (!settings.continuePeriodicTasksAfterShutdown || loop.isStopping()) {
                periodic.cancelAll();
            }
            shutdown = true;
        }
        loop.stopWhenIdle();
        if (!settings.runDelayedTasksAfterShutdown && !loop.isStopping()) {
            control.listTimers().forEach(TimerScheduler::cancelIfNotDue);
        }
    }

    /** Returns the tasks that have not begun, the earliest first. A task that a thread has just taken runs, interrupted. */
    @Override
    public List<Runnable> shutdownNow() {
        List<ScheduledTask<?>> left;
        synchronized (periodic) {
            left = periodic.withdrawAll();
            shutdown = true;
        }
        List<LoopTimer> abandoned = List.of();
        try {
            abandoned = loop.stopNow();
            for (LoopTimer timer : abandoned) {
                if (timer instanceof DelayedTask<?> task) {
                    left.add(task);
                }
            }
            left.sort(Comparator.naturalOrder());
            return new ArrayList<>(left);
        } catch (OutOfMemoryError noRoom) {
            // The tasks cannot be returned, so they are cancelled.
            try {
                discard(abandoned);
            } finally {
                discard(left);
            }
            throw noRoom;
        } finally {
            threads.interrupt();
        }
    }

    @Override
    public boolean isShutdown() {
        return shutdown || loop.isStopping();
    }

    @Override
    public boolean isTerminated() {
        return threads.isTerminated();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return threads.awaitTermination(unit.toNanos(timeout));
    }

    /**
     * Shuts down and waits for the tasks that are left, delayed ones included, as every executor does from Java 19 on.
     * An interrupt turns this into {@link #shutdownNow}, cancels the tasks that have not begun, and stays set.
     */
    @Override
    public void close() {
        shutdown();
        boolean interrupted = false;
        while (!isTerminated()) {
            try {
                awaitTermination(1, TimeUnit.DAYS);
            } catch (InterruptedException e) {
                interrupted = true;
                discard(shutdownNow());
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Callable<T> callable) {
        RunnableFuture<T> future = super.newTaskFor(callable);
        invoked.add(future);
        return future;
    }

    <V> DelayedTask<V> newTask(Object task, long deadline, int sequence) {
        return new DelayedTask<>(loop, task, deadline, sequence);
    }

    /** Is told what a periodic task threw, besides its future. */
    void taskFailed(Throwable failure) {}

    boolean isEndingPeriodicTasks() {
        return periodic.areEnding() || loop.isStopping();
    }

    /** Tasks are abandoned here only if the loop has failed. They are cancelled, so that nobody waits for them for ever. */
    private void loopHasEnded(List<LoopTimer> abandoned) {
        shutdown();
        discard(abandoned);
    }

    /** Cancels tasks that will never run. It counts through the list, as an iterator would take memory. */
    void discard(List<?> tasks) {
        for (int i = 0; i < tasks.size(); i++) {
            if (tasks.get(i) instanceof DelayedTask<?> task) {
                task.discard();
            } else if (tasks.get(i) instanceof PeriodicTask task) {
                task.cancel(false);
            }
        }
        if (!tasks.isEmpty()) {
            invoked.forEach(future -> future.cancel(false));
        }
    }

    private <V> ScheduledFuture<V> start(Object usersTask, Object work, long delay, TimeUnit unit) {
        DelayedTask<V> task = newTask(work, loop.deadlineIn(delay, unit), control.nextSequence());
        try {
            refuseIfShutdown();
            task.startFor(usersTask);
        } catch (RejectedExecutionException refusal) {
            return reject(task, refusal);
        }
        threads.startFor(task);
        // A shutdown may have listed the tasks just before this one was among them.
        if (shutdown && !settings.runDelayedTasksAfterShutdown) {
            cancelIfNotDue(task);
        }
        return task;
    }

    private <V> ScheduledFuture<V> reject(ScheduledTask<V> task, RejectedExecutionException refusal) {
        rejected.increment();
        settings.rejectionHandler.accept(task, refusal);
        return task;
    }

    private static void cancelIfNotDue(LoopTimer timer) {
        if (timer instanceof DelayedTask<?> task && task.getDelay(TimeUnit.NANOSECONDS) > 0) {
            task.discard();
        }
    }

    private ScheduledFuture<?> repeat(Runnable command, long delay, long period, TimeUnit unit, Repeat repeat) {
        PeriodicTask task = new PeriodicTask(this, command, control.nextSequence());
        try {
            LoopTimer timer;
            synchronized (periodic) {
                refuseIfShutdown();
                periodic.add(task);
                timer = task.start(delay, period, unit, repeat);
            }
            threads.startFor(timer);
            return task;
        } catch (LoopStoppedException | LoopFullException refusal) {
            periodic.remove(task);
            return reject(task, refusal);
        } catch (RuntimeException | Error refused) {
            task.cancel(false);
            throw refused;
        }
    }

    private void refuseIfShutdown() {
        if (shutdown) {
            throw new LoopStoppedException("the scheduler has been shut down");
        }
    }
}
