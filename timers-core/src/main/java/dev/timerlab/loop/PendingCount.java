package dev.timerlab.loop;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLongArray;

/** Counts a loop's pending timers, and refuses new ones at its limit or once it is closed. */
final class PendingCount {
    /**
     * The closed flag shares a word with the count. If they were separate, a timer could be admitted after another
     * thread had closed the count and found it to be 0.
     */
    private static final long CLOSED = 1L << 62;

    /** The word is in the middle of an array, so that nothing else shares its cache line. */
    private static final int COUNT = 16;

    private final AtomicLongArray word = new AtomicLongArray(2 * COUNT);
    private final int limit;
    private final Runnable whenClosedAndEmpty;

    PendingCount(int limit, Runnable whenClosedAndEmpty) {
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
        long found;
        do {
            found = word.get(COUNT);
        } while (!word.compareAndSet(COUNT, found, found | CLOSED));
        if ((found | CLOSED) == CLOSED) {
            whenClosedAndEmpty.run();
        }
    }

    int get() {
        return (int) word.get(COUNT);
    }
}
