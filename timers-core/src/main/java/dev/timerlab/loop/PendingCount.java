package dev.timerlab.loop;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts a loop's pending timers, and refuses new ones at its limit or once it is closed.
 *
 * <p>Each stripe counts the timers that its threads have started and cancelled, and the counts only go up. A limit that the
 * user has set is checked on every start, in a single stripe. The default limit has a margin above it, and is checked only
 * now and then.
 */
final class PendingCount {
    /**
     * The closed flag shares a word with a count of starts. If they were separate, a timer could be admitted after another
     * thread had closed the count and found it to be 0.
     */
    private static final long CLOSED = 1L << 62;

    private static final int STARTS_PER_CHECK = 4096;

    /** A reading during which more timers than this have ended is taken again. */
    private static final int MOST_DRIFT = 1024;

    private final Stripes stripes;
    private final Counter[] started;
    private final Counter[] cancelled;
    /** The timers that have ended in any other way than a cancel. */
    private final Counter others = new Counter();

    private final int limit;
    private final int checkMask;
    private final Runnable whenClosedAndEmpty;

    private volatile boolean closed;

    PendingCount(Stripes offered, int limit, Runnable whenClosedAndEmpty) {
        boolean exact = limit < LoopBuilder.MAX_PENDING;
        stripes = exact ? Stripes.ONE : offered;
        checkMask = exact ? 0 : STARTS_PER_CHECK - 1;
        started = new Counter[stripes.count()];
        cancelled = new Counter[stripes.count()];
        for (int stripe = 0; stripe < stripes.count(); stripe++) {
            started[stripe] = new Counter();
            cancelled[stripe] = new Counter();
        }
        this.limit = limit;
        this.whenClosedAndEmpty = whenClosedAndEmpty;
    }

    void admit() {
        Counter starts = started[stripes.current()];
        long found;
        do {
            found = starts.get();
            if (found >= CLOSED) {
                throw new LoopStoppedException();
            }
            if ((found & checkMask) == 0 && isFull()) {
                throw new LoopFullException(limit);
            }
        } while (!starts.compareAndSet(found, found + 1));
    }

    void releaseCancelled() {
        release(cancelled[stripes.current()], 1);
    }

    /** Counts timers that have fired or been abandoned. */
    void release(int timers) {
        release(others, timers);
    }

    void close() {
        for (Counter starts : started) {
            long found;
            do {
                found = starts.get();
            } while (!starts.compareAndSet(found, found | CLOSED));
        }
        closed = true;
        release(0);
    }

    /** Returns at least the number of timers that were pending at some moment of the call, and exactly that at rest. */
    int get() {
        while (true) {
            long ended = ended();
            long starts = sum(started);
            if (ended() - ended <= MOST_DRIFT) {
                return (int) Math.min(starts - ended, checkMask == 0 ? limit : Integer.MAX_VALUE);
            }
        }
    }

    long cancelled() {
        return sum(cancelled);
    }

    /** Returns a number that goes up with each timer that the current thread starts. */
    int startsInThisStripe() {
        return (int) started[stripes.current()].get();
    }

    /** Reads the starts first, so that it never finds more timers than there were. */
    private boolean isFull() {
        return sum(started) - ended() >= limit;
    }

    private void release(Counter ends, int timers) {
        ends.getAndAdd(timers);
        if (closed && ended() == sum(started)) {
            whenClosedAndEmpty.run();
        }
    }

    private long ended() {
        return sum(cancelled) + others.get();
    }

    private static long sum(Counter[] counters) {
        long sum = 0;
        for (Counter counter : counters) {
            sum += counter.get() & ~CLOSED;
        }
        return sum;
    }

    /** A count that shares its cache line with no other. */
    @SuppressWarnings({"serial", "unused"}) // It is never serialized, and the fields are padding.
    private static final class Counter extends AtomicLong {
        private long p1, p2, p3, p4, p5, p6, p7;
    }
}
