package dev.timerlab.loop;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** The tasks that wait for a loop's thread, in a lock-free queue, and the back-pressure on those who add them. */
final class TaskInbox {
    /** The backlog at which producers begin to wait. */
    static final int ROOM = 1 << 14;

    /** How many tasks are let in without waiting, each time that the loop is found to be blocked. */
    static final int ALLOWANCE = 1 << 11;

    /** A loop that takes no task for this long counts as blocked. */
    private static final long BLOCKED_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private static final long PAUSE_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicLong added = new AtomicLong();
    /** Only the loop's thread writes this. */
    private final AtomicLong taken = new AtomicLong();

    /** No producer waits until {@link #added} has reached this. */
    private volatile long allowedUpTo;

    /**
     * Waits until the loop has worked off the tasks that are now in excess of {@link #ROOM}.
     *
     * <p>The loop may be blocked on this very producer, for example by a lock that it holds. So the wait is given up when
     * the loop makes no progress, and the next {@link #ALLOWANCE} tasks do not wait at all. The time spent here is
     * therefore either time in which the loop works, or a small constant per task.
     *
     * <p>A thread that runs a loop never waits, because its own timers would be late, and two loops could wait for each
     * other. An interrupt ends the wait, and stays set.
     */
    void awaitRoom() {
        long count = added.get();
        long seen = taken.get();
        if (count - seen < ROOM || count < allowedUpTo || EventLoop.isLoopThread()) {
            return;
        }
        long lastProgress = System.nanoTime();
        while (count - seen >= ROOM && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(this, PAUSE_NANOS);
            long now = System.nanoTime();
            if (taken.get() != seen) {
                seen = taken.get();
                lastProgress = now;
            } else if (now - lastProgress >= BLOCKED_NANOS) {
                allowedUpTo = added.get() + ALLOWANCE;
                return;
            }
        }
    }

    void add(Runnable task) {
        tasks.add(task);
        added.incrementAndGet();
    }

    /** Takes a task back, unless the loop has taken it already. */
    boolean remove(Runnable task) {
        boolean removed = tasks.remove(task);
        if (removed) {
            added.decrementAndGet();
        }
        return removed;
    }

    boolean isEmpty() {
        return tasks.isEmpty();
    }

    void run(int limit) {
        Runnable task;
        for (int ran = 0; ran < limit && !tasks.isEmpty() && (task = tasks.poll()) != null; ran++) {
            taken.lazySet(taken.get() + 1);
            task.run();
        }
    }
}
