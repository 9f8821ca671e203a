package dev.timerlab.netty;

import dev.timerlab.internal.LoopAccess;
import dev.timerlab.internal.LoopControl;
import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.LoopStoppedException;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.TimerLoop;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Netty's {@link Timer} on a {@link TimerLoop}. It behaves as {@link io.netty.util.HashedWheelTimer} does, except that
 * an idle timer never wakes, and that it has no tick unless its queue has one: timeouts fire at their deadlines and in order.
 * A timeout is one small object. If its task overrides {@code cancelled}, it is two, and each cancel sends a message to the
 * timer's thread.
 *
 * <p>It works on Netty 4.1 and 4.2. Any thread may use it. Its own thread starts with the first timeout and
 * ends with {@link #stop}. Tasks run on it one at a time, unless the timer is given an executor. What a task throws is logged as a warning through Netty's logger, and the timer carries on.
 *
 * <p>On Netty 4.2, a cancel has the task's {@code cancelled} method called on the timer's thread, or on the caller's if {@link
 * #stop} is waiting for a task. It is not called for the timeouts that {@code stop} returns. If the timer's thread fails, the
 * pending timeouts report that they are cancelled, new ones are refused, and {@code stop} returns those that were left.
 *
 * <p>Unlike Netty's timer, it logs no warning if it is never stopped or if there are many timers.
 */
public final class NettyTimer implements Timer {
    private static final InternalLogger LOG = InternalLoggerFactory.getInstance(NettyTimer.class);
    private static final long INTERRUPT_EVERY_MILLIS = 100;

    private enum State {
        NEW,
        STARTED,
        STOPPED
    }

    final LoopControl control;
    final TimerLoop loop;
    /** Null if the tasks run on the timer's own thread. */
    final @Nullable Executor taskExecutor;

    private final Thread thread;
    private final Object lifecycle = new Object();

    private volatile State state = State.NEW;
    private volatile int leftAtStop;

    /** Creates a timer whose thread is not a daemon thread. */
    public NettyTimer() {
        this(logging());
    }

    /**
     * Creates a timer.
     *
     * @param threadFactory makes its thread
     */
    public NettyTimer(ThreadFactory threadFactory) {
        this(threadFactory, 0);
    }

    /**
     * Creates a timer that refuses timeouts beyond a limit.
     *
     * @param maxPendingTimeouts the limit; 0 or less leaves only the loop's own, {@link LoopBuilder#MAX_PENDING}
     */
    public NettyTimer(long maxPendingTimeouts) {
        this(TimerLoop.builder().threadFactory(), maxPendingTimeouts);
    }

    /**
     * Creates a timer that refuses timeouts beyond a limit.
     *
     * @param threadFactory makes its thread
     * @param maxPendingTimeouts the limit; 0 or less leaves only the loop's own, {@link LoopBuilder#MAX_PENDING}
     */
    public NettyTimer(ThreadFactory threadFactory, long maxPendingTimeouts) {
        this(logging().threadFactory(threadFactory).maxPending(limit(maxPendingTimeouts)));
    }

    /**
     * Creates a timer that gives its tasks to an executor, so that a slow one delays no other.
     *
     * @param threadFactory makes its thread
     * @param maxPendingTimeouts the limit; 0 or less leaves only the loop's own, {@link LoopBuilder#MAX_PENDING}
     * @param taskExecutor runs the tasks; a refusal is logged. The timer does not shut it down
     */
    public NettyTimer(ThreadFactory threadFactory, long maxPendingTimeouts, Executor taskExecutor) {
        this(logging().threadFactory(threadFactory).maxPending(limit(maxPendingTimeouts)), taskExecutor);
    }

    /**
     * Creates a timer with another queue or way of waiting.
     *
     * @param settings those of its loop; their error handler gets what a task throws, in place of Netty's logger
     */
    public NettyTimer(LoopBuilder settings) {
        this(null, settings);
    }

    /**
     * Creates a timer with another queue or way of waiting, that gives its tasks to an executor.
     *
     * @param settings those of its loop; their error handler gets what a task throws, and the executor's refusals
     * @param taskExecutor runs the tasks. The timer does not shut it down
     */
    public NettyTimer(LoopBuilder settings, Executor taskExecutor) {
        this(Objects.requireNonNull(taskExecutor, "taskExecutor"), settings);
    }

    private NettyTimer(@Nullable Executor taskExecutor, LoopBuilder settings) {
        this.taskExecutor = taskExecutor;
        // A thread inherits its maker's class loader, priority and thread-local values. So it is made here, as in
        // HashedWheelTimer, and not by whoever happens to set the first timeout.
        AtomicReference<Runnable> work = new AtomicReference<>();
        Thread made = settings.threadFactory()
                .newThread(() -> Objects.requireNonNull(work.get()).run());
        thread = Objects.requireNonNull(made, "the thread factory returned no thread");
        ThreadFactory ready = running -> {
            work.set(running);
            return made;
        };
        control = LoopAccess.build(settings.threadFactory(ready), NettyTimer.class);
        loop = control.loop();
    }

    /**
     * Starts the thread now, if it has not started. The first timeout would do so too. If the thread cannot start, this throws
     * the error, and the next call tries again.
     *
     * @throws IllegalStateException if the timer has been stopped
     */
    public void start() {
        if (state == State.STARTED && !loop.isStopping()) {
            return;
        }
        synchronized (lifecycle) {
            if (state == State.STOPPED || loop.isStopping()) {
                throw stopped();
            }
            if (state == State.NEW) {
                loop.start();
                state = State.STARTED;
            }
        }
    }

    /**
     * Sets a timeout.
     *
     * @param task what to run, once
     * @param delay how long from now; a negative one counts as 0, and a huge one saturates
     * @param unit the delay's unit
     * @return the timeout
     * @throws IllegalStateException if the timer has been stopped
     * @throws RejectedExecutionException if it is at its limit of pending timeouts
     */
    @Override
    public Timeout newTimeout(TimerTask task, long delay, TimeUnit unit) {
        Objects.requireNonNull(task, "task");
        Objects.requireNonNull(unit, "unit");
        start();
        LoopTimeout timeout = NotifyingTimeout.isNeededFor(task)
                ? new NotifyingTimeout(this, task).inner
                : new LoopTimeout(this, task);
        try {
            timeout.startAt(loop.deadlineIn(delay, unit));
        } catch (LoopStoppedException refused) {
            throw stopped();
        }
        return timeout.handle();
    }

    /**
     * Stops the timer and waits for its thread to end. A running task is interrupted, again and again until it returns.
     *
     * @return the timeouts that were pending, now cancelled; empty from the second call on
     * @throws IllegalStateException if a task of this timer calls it
     */
    @Override
    public Set<Timeout> stop() {
        if (loop.inLoop()) {
            throw new IllegalStateException("NettyTimer.stop() cannot be called from a TimerTask");
        }
        synchronized (lifecycle) {
            if (state == State.STOPPED) {
                return Set.of();
            }
            state = State.STOPPED;
        }
        loop.stop();
        interruptUntilEnded();
        Set<Timeout> left = new HashSet<>();
        for (LoopTimer timer : loop.whenStopped().join()) {
            left.add(((LoopTimeout) timer).handle());
        }
        leftAtStop = left.size();
        return left;
    }

    /**
     * Counts the timeouts that have neither fired nor been cancelled. Those that {@link #stop} returned still count.
     *
     * @return their number
     */
    public long pendingTimeouts() {
        return Math.max(loop.pending(), leftAtStop);
    }

    private void interruptUntilEnded() {
        boolean interrupted = false;
        while (thread.isAlive()) {
            thread.interrupt();
            try {
                thread.join(INTERRUPT_EVERY_MILLIS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static LoopBuilder logging() {
        return TimerLoop.builder().errorHandler(failure -> LOG.warn("A TimerTask threw an exception.", failure));
    }

    private static int limit(long asked) {
        return asked <= 0 ? LoopBuilder.MAX_PENDING : (int) Math.min(asked, LoopBuilder.MAX_PENDING);
    }

    private static IllegalStateException stopped() {
        return new IllegalStateException("cannot be started once stopped");
    }
}
