package dev.timerlab.loop;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLongArray;

/** Counts a loop's pending timers, and refuses new ones at its limit or once it is closed. */
final class Admission {
    /** A bit beside the count, so that no timer slips in between closing and finding the count at 0. */
    private static final long CLOSED = 1L << 62;
    /** The count lies on a cache line of its own. */
    private static final int COUNT = 16;

    private final AtomicLongArray word = new AtomicLongArray(2 * COUNT);
    private final int limit;
    private final Runnable whenClosedAndEmpty;

    Admission(int limit, Runnable whenClosedAndEmpty) {
        this.limit = limit;
        this.whenClosedAndEmpty = whenClosedAndEmpty;
    }

    void admit() {
        long found;
        do {
            found = word.get(COUNT);
            if (found >= CLOSED) {
                throw new LoopStoppedException();
            }
            if (found >= limit) {
                throw new RejectedExecutionException("the loop is at its limit of " + limit + " pending timers");
            }
        } while (!word.compareAndSet(COUNT, found, found + 1));
    }

    void release(int timers) {
        if (word.addAndGet(COUNT, -timers) == CLOSED) {
            whenClosedAndEmpty.run();
        }
    }

    void close() {
        if (word.updateAndGet(COUNT, found -> found | CLOSED) == CLOSED) {
            whenClosedAndEmpty.run();
        }
    }

    int pending() {
        return (int) word.get(COUNT);
    }
}
