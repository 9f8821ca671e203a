package dev.timerlab.loop;

import dev.timerlab.TimerQueue;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * An event loop that a server can run on: one-shot and periodic timers, and tasks, from any thread.
 *
 * <p>Callbacks run one at a time on the loop's thread, unless they are given a worker. What they throw goes to the error
 * handler, and the loop carries on. A negative delay counts as 0 and a huge one saturates. Whatever is handed to a loop
 * that is stopping, or a timer beyond its limit, is refused with a {@link RejectedExecutionException}.
 *
 * <p>Other threads reach the loop through lock-free inboxes, and are slowed down if they outrun it. They wake it only if
 * it would sleep past their deadline or an inbox is filling up, and an idle loop never wakes.
 */
public final class TimerLoop implements Executor, AutoCloseable {
    final Timetable timetable;

    private final Clock clock;
    private final Waiter waiter;
    private final Admission admission;
    private final TaskInbox tasks = new TaskInbox();
    private final EventLoop turns;
    private final Runner runner;
    private final ThreadFactory threads;
    private final Consumer<? super Throwable> errorHandler;
    private final CompletableFuture<List<LoopTimer>> stopped = new CompletableFuture<>();

    private volatile boolean halted;
    private volatile boolean lastTurnOver;

    TimerLoop(LoopBuilder settings) {
        TimerQueue<LoopTimer> queue = settings.queue.get();
        clock = settings.clock.get();
        waiter = settings.waiter.apply(clock);
        threads = settings.threads;
        errorHandler = settings.errorHandler;
        admission = new Admission(settings.maxPending, this::stop);
        Alarm alarm = new Alarm(clock, waiter);
        timetable = new Timetable(clock, queue, alarm, admission, this);
        turns = new EventLoop(clock, alarm, timetable, tasks);
        runner = new Runner(turns, this::report, this::end);
    }

    /**
     * Starts a loop with the default settings, on a thread of its own.
     *
     * @return the running loop
     */
    public static TimerLoop create() {
        return builder().build().start();
    }

    /**
     * Gives the default settings, to change and build from.
     *
     * @return the settings
     */
    public static LoopBuilder builder() {
        return new LoopBuilder();
    }

    /**
     * Runs the loop on a thread of its own until it is stopped. Interrupts do not stop it.
     *
     * @return this loop
     * @throws IllegalStateException if it is already running
     */
    public TimerLoop start() {
        runner.start(threads);
        return this;
    }

    /**
     * Runs the loop on this thread until it is stopped. It also returns, and can be called again, if the thread is
     * interrupted or virtual time runs out.
     *
     * @throws IllegalStateException if it is already running
     */
    public void run() {
        runner.run();
    }

    /**
     * Starts a one-shot timer.
     *
     * @param callback what to run
     * @param delay how long from now
     * @param unit the delay's unit
     * @return the timer
     */
    public LoopTimer schedule(Runnable callback, long delay, TimeUnit unit) {
        return scheduleAt(callback, deadlineIn(delay, unit));
    }

    /**
     * Starts a one-shot timer whose callback is slow.
     *
     * @param callback what to run
     * @param delay how long from now
     * @param unit the delay's unit
     * @param worker runs the callback; a refusal goes to the error handler
     * @return the timer
     */
    public LoopTimer schedule(Runnable callback, long delay, TimeUnit unit, Executor worker) {
        Objects.requireNonNull(callback, "callback");
        Objects.requireNonNull(worker, "worker");
        return schedule(() -> worker.execute(() -> runReporting(callback)), delay, unit);
    }

    /**
     * Starts a one-shot timer at a given time.
     *
     * @param callback what to run
     * @param deadline a time on the loop's {@link #clock}
     * @return the timer
     */
    public LoopTimer scheduleAt(Runnable callback, long deadline) {
        LoopTimer timer = new CallbackTimer(this, Objects.requireNonNull(callback, "callback"));
        timer.start(deadline);
        return timer;
    }

    /**
     * Starts a periodic timer. It goes on until it is cancelled, even after a run that throws.
     *
     * @param callback what to run
     * @param delay how long from now to the first run
     * @param period above 0
     * @param unit the unit of both
     * @param repeat how the period counts
     * @return the timer
     */
    public LoopTimer repeat(Runnable callback, long delay, long period, TimeUnit unit, Repeat repeat) {
        return repeat(callback, delay, period, unit, repeat, Runnable::run);
    }

    /**
     * Starts a periodic timer whose callback is slow. Its runs do not overlap.
     *
     * @param callback what to run
     * @param delay how long from now to the first run
     * @param period above 0
     * @param unit the unit of both
     * @param repeat how the period counts
     * @param worker runs the callback, or throws; a refusal goes to the error handler and loses that one run
     * @return the timer
     */
    public LoopTimer repeat(Runnable callback, long delay, long period, TimeUnit unit, Repeat repeat, Executor worker) {
        Objects.requireNonNull(callback, "callback");
        Objects.requireNonNull(repeat, "repeat");
        Objects.requireNonNull(worker, "worker");
        if (period <= 0) {
            throw new IllegalArgumentException("the period must be above 0: " + period);
        }
        LoopTimer timer = new PeriodicTimer(this, callback, unit.toNanos(period), repeat, worker);
        timer.start(deadlineIn(delay, unit));
        return timer;
    }

    /**
     * Runs a task on the loop's thread. One thread's tasks run in the order given.
     *
     * @param task what to run
     */
    @Override
    public void execute(Runnable task) {
        Objects.requireNonNull(task, "task");
        Runnable guarded = () -> dispatch(task);
        if (inLoop() && !lastTurnOver && !halted) {
            tasks.add(guarded);
            return;
        }
        if (isStopping()) {
            throw new LoopStoppedException();
        }
        if (runner.isRunning()) {
            tasks.awaitRoom();
        }
        turns.execute(guarded);
        if (isStopping() && tasks.remove(guarded)) {
            throw new LoopStoppedException();
        }
    }

    /**
     * Calls a callback here and now, as the loop calls a task: what it throws goes to the error handler, and after
     * {@link #stopNow} it is not called. A {@link Waiter} handles its events this way.
     *
     * @param callback what to run
     */
    public void dispatch(Runnable callback) {
        if (!halted) {
            runReporting(callback);
        }
    }

    /**
     * Gives the clock that deadlines refer to.
     *
     * @return the clock
     */
    public Clock clock() {
        return clock;
    }

    /**
     * Turns a delay into a deadline.
     *
     * @param delay how long from now
     * @param unit the delay's unit
     * @return a time on the loop's clock
     */
    public long deadlineIn(long delay, TimeUnit unit) {
        return timetable.deadlineIn(delay, unit);
    }

    /**
     * Counts the pending timers, those still in the inbox included.
     *
     * @return their number
     */
    public int pending() {
        return admission.pending();
    }

    /**
     * Tells whether the caller is on the loop's thread.
     *
     * @return true in a callback or a task that was given no worker
     */
    public boolean inLoop() {
        return runner.isCurrentThread();
    }

    /**
     * Tells whether the loop is in its last turn, or beyond it.
     *
     * @return true from {@link #stop} on
     */
    public boolean isStopping() {
        return turns.isStopping();
    }

    /**
     * Stops the loop after the current turn, without waiting. Other threads are refused from now on. The tasks that it
     * has accepted still run, and then {@link #whenStopped} gives the timers that were left.
     */
    public void stop() {
        turns.stop();
        waiter.wake();
        runner.endIfNotRunning();
    }

    /**
     * Stops the loop at once, without waiting. A callback that has begun is the last, and waiting tasks are dropped.
     *
     * @return the timers that were pending, now {@linkplain LoopTimer.Status#ABANDONED abandoned}, in no particular order
     */
    public List<LoopTimer> stopNow() {
        halted = true;
        List<LoopTimer> left = timetable.abandon();
        stop();
        return left;
    }

    /** Refuses new timers, and stops the loop when the last pending one has fired or been cancelled. */
    public void stopWhenIdle() {
        admission.close();
    }

    /**
     * Tells when the loop has ended and closed its waiter.
     *
     * @return a future of the abandoned timers, or of an empty list if {@link #stopNow} returned them
     */
    public CompletableFuture<List<LoopTimer>> whenStopped() {
        return stopped.copy();
    }

    /** Stops the loop as {@link #stop} does. Any thread but the loop's then waits until its thread and waiter are gone. */
    @Override
    public void close() {
        stop();
        if (!inLoop()) {
            stopped.join();
            runner.join();
        }
    }

    void runReporting(Runnable callback) {
        try {
            callback.run();
        } catch (Throwable failure) {
            report(failure);
        }
    }

    /** A callback that was under way at {@link #stopNow} has not failed by being refused. */
    void report(Throwable failure) {
        if (halted && failure instanceof LoopStoppedException) {
            return;
        }
        try {
            errorHandler.accept(failure);
        } catch (Throwable alsoFailed) {
            try {
                LoopBuilder.reportAsUncaught(alsoFailed);
            } catch (Throwable ignored) {
                // The JVM too ignores what an uncaught-exception handler throws.
            }
        }
    }

    private void end() {
        lastTurnOver = true;
        List<LoopTimer> left = List.of();
        try {
            tasks.run(Integer.MAX_VALUE);
            runReporting(waiter::close);
            left = List.copyOf(timetable.abandon());
        } finally {
            stopped.complete(left);
        }
    }
}
