package dev.timerlab.concurrent;

import dev.timerlab.loop.Clock;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.TimerLoop;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A one-shot task, which is its own timer and its own future. Running it allocates nothing, so it runs and ends even when
 * the heap is full.
 */
class DelayedTask<V> extends LoopTimer implements ScheduledTask<V> {
    private enum Stage {
        /** It has not begun. */
        WAITING,
        /** It was cancelled while it ran, and the canceller is about to interrupt its thread. */
        INTERRUPTING,
        /** It has ended, and its thread is about to store the outcome. */
        COMPLETING,
        SUCCEEDED,
        FAILED
    }

    private static final AtomicReferenceFieldUpdater<DelayedTask<?>, @Nullable Object> STATE =
            updater(Object.class, "state");
    private static final AtomicReferenceFieldUpdater<DelayedTask<?>, @Nullable CountDownLatch> DONE =
            updater(CountDownLatch.class, "done");

    private final long deadline;
    private final int sequence;

    /**
     * A {@link Stage}, or the {@link Thread} that is running the task, or null once it is cancelled. Null is the cheapest
     * reference to store in an old object, and a cancel is how most timeouts end.
     */
    private volatile @Nullable Object state;

    /** The user's task, and then its result or its failure. A write of {@link #state} publishes each. */
    private @Nullable Object content;

    /** The first thread that has to wait makes this. Most timeouts are never waited for. */
    private volatile @Nullable CountDownLatch done;

    /** Takes a {@link Runnable}, or else a {@link Callable}. */
    @SuppressWarnings("this-escape") // The updater only stores a field, without the fence of a volatile write.
    DelayedTask(TimerLoop loop, Object task, long deadline, int sequence) {
        super(loop);
        this.deadline = deadline;
        this.sequence = sequence;
        content = Objects.requireNonNull(task);
        STATE.lazySet(this, Stage.WAITING);
    }

    void startFor(Object usersTask) {
        start(usersTask, deadline);
    }

    @Override
    protected boolean begin() {
        return STATE.compareAndSet(this, Stage.WAITING, Thread.currentThread());
    }

    @Override
    protected void fire() {
        Object task = Objects.requireNonNull(content);
        Thread thread = Thread.currentThread();
        try {
            if (task instanceof Runnable runnable) {
                runnable.run();
                complete(thread, Stage.SUCCEEDED, null);
            } else {
                complete(thread, Stage.SUCCEEDED, ((Callable<?>) task).call());
            }
        } catch (Throwable failure) {
            complete(thread, Stage.FAILED, failure);
            failed(failure);
        }
    }

    /** Is told what the task threw, besides its future. */
    void failed(Throwable failure) {}

    /** As in the JDK's scheduler, running a task that {@code shutdownNow} has returned only cancels it. */
    @Override
    public void run() {
        if (status() == Status.ABANDONED && loop().isStopping()) {
            cancel(false);
        } else if (begin()) {
            fire();
        }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        Object found;
        while (true) {
            found = state;
            if (found instanceof Thread thread && mayInterruptIfRunning) {
                if (STATE.compareAndSet(this, found, Stage.INTERRUPTING)) {
                    interrupt(thread);
                    break;
                }
            } else if (found != Stage.WAITING && !(found instanceof Thread)) {
                return false;
            } else if (STATE.compareAndSet(this, found, null)) {
                break;
            }
        }
        // A task that has begun runs, as its recording says, and its own thread lets go of it.
        if (found == Stage.WAITING) {
            content = null;
        }
        releaseWaiters();
        cancel();
        return true;
    }

    /** Cancels a task that can never run. If the task is itself a future, somebody may be waiting for that one too. */
    void discard() {
        if (state == Stage.WAITING && content instanceof Runnable task && task instanceof Future<?> inner) {
            inner.cancel(false);
        }
        cancel(false);
    }

    @Override
    public boolean isCancelled() {
        Object found = state;
        return found == null || found == Stage.INTERRUPTING;
    }

    @Override
    public boolean isDone() {
        Object found = state;
        return found != Stage.WAITING && !(found instanceof Thread);
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        CountDownLatch latch = latchUnlessDone();
        if (latch != null) {
            latch.await();
        }
        return outcome();
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        Objects.requireNonNull(unit);
        CountDownLatch latch = latchUnlessDone();
        if (latch != null && !latch.await(timeout, unit)) {
            throw new TimeoutException();
        }
        return outcome();
    }

    @Override
    public boolean isPeriodic() {
        return false;
    }

    @Override
    public Clock clock() {
        return loop().clock();
    }

    @Override
    public long dueAt() {
        return deadline;
    }

    @Override
    public int sequence() {
        return sequence;
    }

    /** Has the same form as that of the JDK's futures. */
    @Override
    public String toString() {
        Object task = content;
        String status = "Not completed, task = " + task;
        if (isCancelled()) {
            status = "Cancelled";
        } else if (isDone()) {
            status = finalState() == Stage.FAILED ? "Completed exceptionally: " + content : "Completed normally";
        }
        return super.toString() + "[" + status + "]";
    }

    private void complete(Thread thread, Stage stage, @Nullable Object outcome) {
        if (STATE.compareAndSet(this, thread, Stage.COMPLETING)) {
            content = outcome;
            STATE.lazySet(this, stage);
            releaseWaiters();
        } else {
            // It was cancelled. Its interrupt must arrive now, and not during the thread's next task.
            content = null;
            finalState();
        }
    }

    private void interrupt(Thread thread) {
        try {
            thread.interrupt();
        } finally {
            state = null;
        }
    }

    /** Waits out the two stages that last only a few instructions, and returns what follows them. */
    @SuppressWarnings("ThreadPriorityCheck") // The other thread may have been descheduled; yielding lets it finish.
    private @Nullable Object finalState() {
        Object found;
        while ((found = state) == Stage.COMPLETING || found == Stage.INTERRUPTING) {
            Thread.yield();
        }
        return found;
    }

    /**
     * A waiter sets the latch and then reads the state. Whoever ends the task sets the state and then reads the latch. So
     * at least one of them sees what the other did.
     */
    private @Nullable CountDownLatch latchUnlessDone() {
        if (done == null && !isDone()) {
            DONE.compareAndSet(this, null, new CountDownLatch(1));
        }
        return isDone() ? null : done;
    }

    private void releaseWaiters() {
        CountDownLatch latch = done;
        if (latch != null) {
            latch.countDown();
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The result is that of a Callable<V>, or null for a Runnable.
    private V outcome() throws ExecutionException {
        Object found = finalState();
        if (found == Stage.SUCCEEDED) {
            return (V) content;
        }
        if (found == Stage.FAILED) {
            throw new ExecutionException((Throwable) content);
        }
        throw new CancellationException();
    }

    @SuppressWarnings("unchecked") // A class literal cannot name a wildcard.
    private static <F> AtomicReferenceFieldUpdater<DelayedTask<?>, @Nullable F> updater(Class<F> type, String field) {
        return AtomicReferenceFieldUpdater.newUpdater(
                (Class<DelayedTask<?>>) (Class<?>) DelayedTask.class, type, field);
    }
}
