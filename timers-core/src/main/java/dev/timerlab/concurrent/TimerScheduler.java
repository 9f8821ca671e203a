package dev.timerlab.concurrent;

import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import dev.timerlab.loop.TimerLoop;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/**
 * A {@link ScheduledExecutorService} on a {@link TimerLoop}. It behaves as a {@link
 * java.util.concurrent.ScheduledThreadPoolExecutor} does by default, except that cancelling frees the task at once.
 *
 * <p>So it starts its threads when it first needs them, and they are no daemons. After {@link #shutdown}, delayed tasks
 * still run and periodic ones are cancelled. A task that throws ends its future, and a periodic one does not run again.
 * It holds up to {@link LoopBuilder#MAX_PENDING} tasks.
 */
public sealed class TimerScheduler extends AbstractExecutorService implements ScheduledExecutorService, AutoCloseable
        permits VirtualScheduler {
    final TimerLoop loop;

    private final Workers workers;
    private final CountDownLatch loopEnded = new CountDownLatch(1);
    /** Its monitor also orders starting the thread, starting a periodic task and shutting down. */
    private final Set<PeriodicTask> periodic = new LinkedHashSet<>();

    private volatile boolean started;
    private volatile boolean shutdown;
    private volatile boolean halted;

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing in loopHasEnded can fail.
    TimerScheduler(LoopBuilder settings, int threads, boolean needsThread) {
        loop = settings.build();
        workers = threads == 1 ? new LoopThread() : new WorkerPool(loop, threads, settings.threadFactory());
        started = !needsThread;
        loop.whenStopped().thenAccept(this::loopHasEnded);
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
     * @param threads how many; if more than 1, one more thread keeps time
     * @return the scheduler
     */
    public static TimerScheduler create(int threads) {
        return create(threads, TimerLoop.builder());
    }

    /**
     * Creates a scheduler with another queue, way of waiting or thread factory.
     *
     * @param threads how many tasks may run at a time
     * @param settings those of its loop, whose factory makes every thread
     * @return the scheduler
     */
    public static TimerScheduler create(int threads, LoopBuilder settings) {
        if (threads < 1) {
            throw new IllegalArgumentException("a scheduler needs at least 1 thread: " + threads);
        }
        return new TimerScheduler(settings, threads, true);
    }

    /**
     * Creates a scheduler for tests, which has no thread and whose time moves only when it is told to.
     *
     * @return the scheduler, with its clock at 0
     */
    public static VirtualScheduler virtual() {
        return new VirtualScheduler(new SteppedTime());
    }

    /**
     * Counts the tasks that wait for their time. A periodic task always counts.
     *
     * @return their number
     */
    public int pending() {
        return loop.pending();
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
        return start(new DelayedTask<>(this, Objects.requireNonNull(command), loop.deadlineIn(delay, unit)));
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> callable, long delay, TimeUnit unit) {
        return start(new DelayedTask<>(this, Objects.requireNonNull(callable), loop.deadlineIn(delay, unit)));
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
            shutdown = true;
            loop.stopWhenIdle();
            waitingPeriodicTasks().forEach(task -> task.cancel(false));
        }
    }

    @Override
    public List<Runnable> shutdownNow() {
        List<Runnable> left = new ArrayList<>();
        synchronized (periodic) {
            shutdown = true;
            left.addAll(waitingPeriodicTasks());
            periodic.clear();
            for (LoopTimer timer : loop.stopNow()) {
                if (timer instanceof DelayedTask<?> task) {
                    left.add(task);
                }
            }
            halted = true;
        }
        left.addAll(workers.halt());
        return left;
    }

    @Override
    public boolean isShutdown() {
        return shutdown;
    }

    @Override
    public boolean isTerminated() {
        return loopEnded.getCount() == 0 && workers.haveEnded();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = Math.max(0, unit.toNanos(timeout));
        long start = System.nanoTime();
        return isTerminated()
                || (loopEnded.await(nanos, TimeUnit.NANOSECONDS)
                        && workers.awaitEnd(nanos - (System.nanoTime() - start)));
    }

    /**
     * Shuts down and waits for the tasks that are left, delayed ones included, as every executor does from Java 19 on.
     * An interrupt turns this into {@link #shutdownNow}, and stays set.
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
                shutdownNow();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    boolean isHalted() {
        return halted;
    }

    void dispatch(Runnable dueTask) {
        workers.run(dueTask);
    }

    void forget(PeriodicTask task) {
        synchronized (periodic) {
            periodic.remove(task);
        }
    }

    /** One that is running cancels itself afterwards. */
    private List<PeriodicTask> waitingPeriodicTasks() {
        return periodic.stream().filter(task -> !task.isRunning()).toList();
    }

    /** Tasks are left only if the loop failed, and then nobody should wait for them. */
    private void loopHasEnded(List<LoopTimer> abandoned) {
        shutdown();
        for (LoopTimer timer : abandoned) {
            if (timer instanceof DelayedTask<?> task) {
                task.cancel(false);
            }
        }
        workers.finish();
        loopEnded.countDown();
    }

    private <V> ScheduledFuture<V> start(DelayedTask<V> task) {
        prepare();
        task.start();
        return task;
    }

    private ScheduledFuture<?> repeat(Runnable command, long delay, long period, TimeUnit unit, Repeat repeat) {
        PeriodicTask task = new PeriodicTask(this, command);
        synchronized (periodic) {
            task.start(delay, period, unit, repeat);
            if (!task.isDone()) {
                periodic.add(task);
            }
            prepare();
        }
        return task;
    }

    private void prepare() {
        if (shutdown) {
            throw new RejectedExecutionException("the scheduler has been shut down");
        }
        if (!started) {
            synchronized (periodic) {
                if (!started) {
                    loop.start();
                    started = true;
                }
            }
        }
    }
}
