package dev.timerlab.loop;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A timer of a {@link TimerLoop}. Any thread may use it, and it ends in exactly one way: a one-shot timer never both
 * fires and reports a successful cancel.
 *
 * <p>{@link TimerLoop#schedule} makes one from a callback. An adapter that wants its own handle to be the timer, with no
 * second object, extends this class.
 */
public abstract class LoopTimer {
    /** Where a timer stands. Only {@link #PENDING} ever changes. */
    public enum Status {
        /** It has yet to fire. A periodic or reusable timer is pending during and between its runs. */
        PENDING,
        /** It was a one-shot timer, and its callback has been or is about to be called. */
        FIRED,
        /** It was cancelled. */
        CANCELLED,
        /** Its loop stopped first, or never took it. */
        ABANDONED
    }

    // The deadline and the status share one word, so that one compare-and-set settles any race between a reset, a
    // cancel, a firing and a stop. The lowest values stand for a status, and every value from EARLIEST on is a
    // deadline.
    static final long NEW = Long.MIN_VALUE;
    static final long FIRED = NEW + 1;
    static final long CANCELLED = NEW + 2;
    static final long ABANDONED = NEW + 3;
    static final long RUNNING = NEW + 4;
    static final long EARLIEST = NEW + 5;

    private static final AtomicLongFieldUpdater<LoopTimer> DUE =
            AtomicLongFieldUpdater.newUpdater(LoopTimer.class, "due");
    private static final AtomicLongFieldUpdater<LoopTimer> ID =
            AtomicLongFieldUpdater.newUpdater(LoopTimer.class, "id");

    final SharedTimerQueue timers;

    /** The timer's id in the queue, or 0. It is written only under the queue's monitor. */
    private volatile long id;

    private volatile long due;

    /**
     * Creates a one-shot timer, which does nothing until {@link #start}.
     *
     * @param loop the loop that is to fire it
     */
    @SuppressWarnings("this-escape") // The updater only stores a field, without the fence of a volatile write.
    protected LoopTimer(TimerLoop loop) {
        timers = loop.timers;
        DUE.lazySet(this, NEW);
    }

    /**
     * Hands this timer to its loop. Call it once.
     *
     * @param deadline a time on the loop's clock, such as {@link TimerLoop#deadlineIn} gives
     * @throws RejectedExecutionException if the loop is stopping, or at its limit of pending timers
     */
    protected final void start(long deadline) {
        start(this, deadline);
    }

    /**
     * Hands this timer to its loop, as {@link #start(long)} does.
     *
     * @param task the user's own task, by which a recording names the timer
     * @param deadline a time on the loop's clock
     */
    protected final void start(Object task, long deadline) {
        if (due != NEW) {
            throw new IllegalStateException("a timer can be started only once");
        }
        timers.start(this, task, Math.max(deadline, EARLIEST));
    }

    /**
     * Chooses where {@link #fire} runs.
     *
     * @return an executor, whose refusal goes to the loop's error handler; by default null, for the loop's thread
     */
    protected @Nullable Executor worker() {
        return null;
    }

    /**
     * Is called just before {@link #fire}, on the same thread.
     *
     * @return false to leave out that call, because the work has been withdrawn in some other way than {@link #cancel}
     */
    protected boolean begin() {
        return true;
    }

    /**
     * Does the timer's work.
     *
     * @throws Exception which goes to the loop's error handler
     */
    protected abstract void fire() throws Exception;

    /**
     * Ends this timer. A run of a periodic timer that has begun goes on, and is the last.
     *
     * @return false, with nothing changed, if it had already ended
     */
    public final boolean cancel() {
        return timers.cancel(this);
    }

    /**
     * Moves this timer, or the next run of a periodic one, to a delay from now. It allocates nothing,
     * except for a moment after other threads have set thousands of timers with deadlines on both sides of the new one.
     *
     * @param delay a negative one counts as 0, and a huge one saturates
     * @param unit the delay's unit
     * @return false, with nothing changed, if it had already ended
     */
    public final boolean reset(long delay, TimeUnit unit) {
        return timers.reset(this, loop().deadlineIn(delay, unit));
    }

    /**
     * Moves this timer, as {@link #reset(long, TimeUnit)} does.
     *
     * @param delay how long from now
     * @return false, with nothing changed, if it had already ended
     */
    public final boolean reset(Duration delay) {
        return reset(TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
    }

    /**
     * Tells when this timer fires next.
     *
     * @return a time on the loop's clock, or empty if it has ended or is running
     */
    public final OptionalLong deadline() {
        long deadline = due;
        return deadline >= EARLIEST ? OptionalLong.of(deadline) : OptionalLong.empty();
    }

    /**
     * Tells where this timer stands.
     *
     * @return its status
     */
    public final Status status() {
        long word = due;
        if (word >= RUNNING) {
            return Status.PENDING;
        }
        if (word == FIRED) {
            return Status.FIRED;
        }
        return word == CANCELLED ? Status.CANCELLED : Status.ABANDONED;
    }

    /**
     * Gives the loop that this timer belongs to.
     *
     * @return the loop
     */
    protected final TimerLoop loop() {
        return timers.loop;
    }

    /**
     * Releases the user's objects after a cancel. A timer that cannot do so returns false, and the loop then removes it
     * from the inbox and the queue soon, so that it can be collected.
     */
    boolean dropCallback() {
        return false;
    }

    /** Runs a timer that has been claimed, or gives it to its worker. What either throws goes to the error handler. */
    final void runClaimed() {
        Executor worker = worker();
        if (worker == null) {
            runHere();
            return;
        }
        try {
            worker.execute(asTask());
        } catch (Throwable refusal) {
            skipRun();
            timers.callbacks.report(refusal);
        }
    }

    /** Gives what a worker is to run. The loop's own timers give themselves, which needs no memory. */
    Runnable asTask() {
        return this::runHere;
    }

    void runHere() {
        if (!begin()) {
            skipRun();
            return;
        }
        timers.probe.started(this);
        try {
            fire();
        } catch (Throwable failure) {
            timers.callbacks.report(failure);
        }
        timers.probe.finished(this, false);
    }

    /** Accounts for a run that was claimed, but will not take place. */
    void skipRun() {
        timers.probe.cancelled(this);
    }

    final long due() {
        return due;
    }

    final long id() {
        return id;
    }

    /** Has no fence. A thread that still sees an id that has been cleared only asks the loop to look at the timer. */
    final void setId(long inQueue) {
        ID.lazySet(this, inQueue);
    }

    final boolean isQueued() {
        return id != 0;
    }

    /** Tells whether the loop has anything left to do for this timer. */
    final boolean isPendingOrQueued() {
        return due >= RUNNING || id != 0;
    }

    /** Sets the first deadline. It needs no fence, because other threads see the timer only through the inbox. */
    final void initDue(long deadline) {
        DUE.lazySet(this, deadline);
    }

    final boolean swapDue(long expected, long word) {
        Object monitor = timers.probe.monitor();
        if (monitor == null) {
            return swapAndReport(expected, word);
        }
        synchronized (monitor) {
            return swapAndReport(expected, word);
        }
    }

    /** A timer that has been claimed is reported by the thread that runs it. */
    private boolean swapAndReport(long from, long to) {
        if (!DUE.compareAndSet(this, from, to)) {
            return false;
        }
        if (from >= EARLIEST && to >= EARLIEST) {
            timers.probe.moved(this, to);
        } else if (from >= EARLIEST && (to == CANCELLED || to == ABANDONED)) {
            timers.probe.cancelled(this);
        }
        return true;
    }

    /** Replaces the word if it is at least {@code least}, and returns the word that it found. */
    final long replaceFrom(long least, long word) {
        long found;
        do {
            found = due;
        } while (found >= least && !swapDue(found, word));
        return found;
    }

    /** Returns true if this call ended the timer. */
    final boolean end(long ending) {
        return replaceFrom(RUNNING, ending) >= RUNNING;
    }
}
