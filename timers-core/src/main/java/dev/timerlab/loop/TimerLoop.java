package dev.timerlab.loop;

import dev.timerlab.Deadlines;
import dev.timerlab.TimerQueue;
import dev.timerlab.internal.LoopProbe;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An event loop that a server can run on: one-shot and periodic timers, and tasks, from any thread.
 *
 * <p>Callbacks run one at a time on the loop's thread, unless they are given a worker. What they throw goes to the error
 * handler, and the loop carries on. A negative delay counts as 0 and a huge one saturates. Whatever is handed to a loop
 * that is stopping is refused with a {@link LoopStoppedException}, and a timer beyond its limit with a {@link
 * LoopFullException}.
 *
 * <p>Other threads reach the loop through lock-free inboxes, and are slowed down if they outrun it. They wake it only if
 * it would sleep past their deadline or an inbox is filling up, and an idle loop never wakes. A loop's thread and a
 * cancel never wait for another loop.
 *
 * <p>A full heap loses no timer. A call for which there is no memory throws, and the loop repeats its own steps until there
 * is.
 */
public final class TimerLoop implements Executor, AutoCloseable {
    final Callbacks callbacks;
    final PendingCount pending;
    final SharedTimerQueue timers;
    final LoopRunner runner;
    final Waiter waiter;
    final Dispatch dispatch;

    private final Clock clock;
    private final TaskInbox tasks = new TaskInbox();
    private final EventLoop turns;
    private final CompletableFuture<List<LoopTimer>> stopped = new CompletableFuture<>();

    private volatile boolean lastTurnOver;

    // How far the ending has got, in case it runs out of memory and is run again.
    private boolean waiterClosed;
    private @Nullable List<LoopTimer> abandoned;

    TimerLoop(LoopBuilder settings, Class<?> service) {
        TimerQueue<LoopTimer> queue = settings.queue.get();
        clock = settings.clock.get();
        LoopProbe probe = settings.probe(service, queue, clock);
        waiter = settings.waiter.apply(clock);
        callbacks = new Callbacks(settings.errorHandler);
        Sizes sizes = Objects.requireNonNullElse(settings.sizes, Sizes.suiting(clock, settings.maxPending));
        pending = new PendingCount(new Stripes(sizes.stripes()), settings.maxPending, this::stop);
        WakeupGate gate = new WakeupGate(clock, waiter);
        timers = new SharedTimerQueue(this, queue, sizes, gate, probe);
        dispatch = new Dispatch(timers);
        turns = new EventLoop(clock, gate, dispatch, tasks);
        runner = new LoopRunner(turns, this, settings.threads);
        Rehearsal.runOnce();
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
     * <p>If the thread cannot start, this throws what the factory or the thread threw, and may be called again.
     *
     * @return this loop
     * @throws IllegalStateException if it is already running
     */
    public TimerLoop start() {
        runner.start(LoopRunner.NEVER);
        return this;
    }

    /**
     * Runs the loop on this thread until it is stopped. It also returns, and can be called again, if the thread is
     * interrupted or virtual time runs out.
     *
     * <p>If the waiter or the queue fails, this throws the failure. A full heap is instead reported to the error handler, at
     * most once per minute, except in virtual time, where this throws the error and may be called again.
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
     * Starts a one-shot timer.
     *
     * @param callback what to run
     * @param delay how long from now
     * @return the timer
     */
    public LoopTimer schedule(Runnable callback, Duration delay) {
        return schedule(callback, TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
    }

    /**
     * Makes a timer that fires once for each time that it is armed with {@link LoopTimer#reset}. It starts unarmed, and an
     * endless delay disarms it. Until it is cancelled it counts as pending, so arming it is never refused.
     *
     * @param callback what to run
     * @return the timer
     */
    public LoopTimer reusable(Runnable callback) {
        return repeat(callback, Long.MAX_VALUE, Long.MAX_VALUE, TimeUnit.DAYS, Repeat.FIXED_DELAY);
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
        LoopTimer timer = new CallbackTimer(this, callback, worker);
        timer.start(callback, deadlineIn(delay, unit));
        return timer;
    }

    /**
     * Starts a one-shot timer at a given time.
     *
     * @param callback what to run
     * @param deadline a time on the loop's {@link #clock}
     * @return the timer
     */
    public LoopTimer scheduleAt(Runnable callback, long deadline) {
        LoopTimer timer = new CallbackTimer(this, Objects.requireNonNull(callback, "callback"), null);
        timer.start(callback, deadline);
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
        return startPeriodic(callback, delay, period, unit, repeat, null);
    }

    /**
     * Starts a periodic timer, as {@link #repeat(Runnable, long, long, TimeUnit, Repeat)} does.
     *
     * @param callback what to run
     * @param delay how long from now to the first run
     * @param period above 0
     * @param repeat how the period counts
     * @return the timer
     */
    public LoopTimer repeat(Runnable callback, Duration delay, Duration period, Repeat repeat) {
        TimeUnit nanos = TimeUnit.NANOSECONDS;
        return repeat(callback, nanos.convert(delay), nanos.convert(period), nanos, repeat);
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
        return startPeriodic(callback, delay, period, unit, repeat, Objects.requireNonNull(worker, "worker"));
    }

    private LoopTimer startPeriodic(
            Runnable callback, long delay, long period, TimeUnit unit, Repeat repeat, @Nullable Executor worker) {
        Objects.requireNonNull(callback, "callback");
        Objects.requireNonNull(repeat, "repeat");
        if (period <= 0) {
            throw new IllegalArgumentException("the period must be above 0: " + period);
        }
        PeriodicTimer timer = new PeriodicTimer(this, callback, unit.toNanos(period), repeat, worker);
        timer.start(Objects.requireNonNull(timer.task()), deadlineIn(delay, unit));
        return timer;
    }

    /**
     * Runs a task on the loop's thread. One thread's tasks run in the order given.
     *
     * <p>When 16,384 tasks are waiting, the caller waits until the loop has worked off the excess. If the loop takes no task
     * for 10 ms, it may be blocked on this very caller, so the wait ends and the next 2,048 tasks do not wait. A caller that is
     * interrupted, or that is the thread of any loop, does not wait either. So the backlog has no bound when loops feed each
     * other, or when a loop is blocked.
     *
     * @param task what to run
     */
    @Override
    public void execute(Runnable task) {
        if (runner.isRunning() && !isStopping()) {
            tasks.awaitRoom();
        }
        executeWithoutWaiting(task);
    }

    void executeWithoutWaiting(Runnable task) {
        Objects.requireNonNull(task, "task");
        Runnable guarded = () -> {
            if (!callbacks.isHalted()) {
                callbacks.run(task);
            } else if (task instanceof Future<?> dropped) {
                callbacks.run(() -> dropped.cancel(false));
            }
        };
        if (inLoop() && !lastTurnOver && !callbacks.isHalted()) {
            tasks.add(guarded);
            return;
        }
        if (isStopping()) {
            throw new LoopStoppedException();
        }
        turns.execute(guarded);
        // If the loop has stopped meanwhile, either it has taken the task or this thread takes it back.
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
        if (!callbacks.isHalted()) {
            callbacks.run(callback);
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
        return Math.max(LoopTimer.EARLIEST, Deadlines.after(clock.now(), Math.max(0, unit.toNanos(delay))));
    }

    /**
     * Counts the pending timers, those still in the inbox included.
     *
     * @return their number
     */
    public int pending() {
        return pending.get();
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
        turns.refuseMoreTurns();
        if (!lastTurnOver) {
            waiter.wake();
        }
        runner.endIfNotRunning();
    }

    /**
     * Stops the loop at once, without waiting. A callback that has begun is the last, and waiting tasks are dropped. A dropped
     * task that is a {@link Future} is cancelled.
     *
     * @return the timers that were pending, now {@linkplain LoopTimer.Status#ABANDONED abandoned}, in no particular order
     */
    public List<LoopTimer> stopNow() {
        callbacks.halt();
        try {
            return timers.abandon();
        } finally {
            stop();
        }
    }

    /** Refuses new timers, and stops the loop when the last pending one has fired or been cancelled. */
    public void stopWhenIdle() {
        pending.close();
    }

    /**
     * Tells when the loop has ended and closed its waiter.
     *
     * @return a future of the abandoned timers, or of an empty list if {@link #stopNow} returned them
     */
    public CompletableFuture<List<LoopTimer>> whenStopped() {
        return stopped.copy();
    }

    /**
     * Stops the loop as {@link #stop} does, and waits until its thread and waiter are gone. The thread of any loop does not
     * wait, since two loops that close each other would never end.
     */
    @Override
    public void close() {
        stop();
        if (!inLoop() && !EventLoop.isLoopThread()) {
            stopped.join();
            runner.join();
        }
    }

    /** Runs the tasks that are left, and abandons the timers. It may be called again after it has thrown. */
    void end() {
        lastTurnOver = true;
        tasks.run(Integer.MAX_VALUE);
        if (!waiterClosed) {
            Runnable closing = waiter::close;
            waiterClosed = true;
            callbacks.run(closing);
        }
        if (abandoned == null) {
            abandoned = timers.abandon();
        }
        List<LoopTimer> left = Collections.unmodifiableList(abandoned);
        dispatch.loopEnded(left);
        timers.probe.ended();
        stopped.complete(left);
    }
}
