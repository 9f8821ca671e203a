package dev.timerlab.loop;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The tasks that wait for a loop's thread, in a lock-free queue. */
final class TaskInbox {
    /** The backlog from which producers are held up. */
    static final int ROOM = 1 << 14;

    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long NAP_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicInteger size = new AtomicInteger();

    /**
     * Waits for room, but at most a millisecond for each task over it. So the backlog settles wherever a producer has
     * slowed to the loop's pace, and two loops that flood each other cannot deadlock.
     */
    void awaitRoom() {
        if (size.get() < ROOM) {
            return;
        }
        long start = System.nanoTime();
        while (System.nanoTime() - start < (size.get() - ROOM + 1) * PATIENCE_NANOS) {
            LockSupport.parkNanos(this, NAP_NANOS);
        }
    }

    void add(Runnable task) {
        tasks.add(task);
        size.incrementAndGet();
    }

    /** Takes a task back, unless the loop has it already. */
    boolean remove(Runnable task) {
        boolean removed = tasks.remove(task);
        if (removed) {
            size.decrementAndGet();
        }
        return removed;
    }

    boolean isEmpty() {
        return tasks.isEmpty();
    }

    void run(int limit) {
        Runnable task;
        for (int ran = 0; ran < limit && !tasks.isEmpty() && (task = tasks.poll()) != null; ran++) {
            size.decrementAndGet();
            task.run();
        }
    }
}
