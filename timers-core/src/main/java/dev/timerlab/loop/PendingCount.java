package dev.timerlab.loop;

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

    final Stripes stripes;

    /** Counts the timers that have ended in any other way than a cancel, on a cache line of its own. */
    private final Stripe others = new Stripe();

    private final int limit;
    private final int checkMask;
    private final Runnable whenClosedAndEmpty;

    private volatile boolean closed;

    PendingCount(Stripes stripes, int limit, Runnable whenClosedAndEmpty) {
        this.stripes = stripes;
        this.limit = limit;
        this.whenClosedAndEmpty = whenClosedAndEmpty;
        checkMask = limit < LoopBuilder.MAX_PENDING ? 0 : STARTS_PER_CHECK - 1;
    }

    void admit(Stripe stripe) {
        long found;
        do {
            found = stripe.started;
            if (found >= CLOSED) {
                throw new LoopStoppedException();
            }
            // The starts are read first, so this never finds more timers than there were.
            if ((found & checkMask) == 0 && started() - ended() >= limit) {
                throw new LoopFullException(limit);
            }
        } while (!Stripe.STARTED.compareAndSet(stripe, found, found + 1));
    }

    void releaseCancelled(Stripe stripe) {
        Stripe.CANCELLED.getAndAdd(stripe, 1);
        checkClosedAndEmpty();
    }

    /** Counts timers that have fired or been abandoned. */
    void release(int timers) {
        Stripe.CANCELLED.getAndAdd(others, timers);
        checkClosedAndEmpty();
    }

    void close() {
        for (Stripe stripe : stripes.all) {
            long found;
            do {
                found = stripe.started;
            } while (!Stripe.STARTED.compareAndSet(stripe, found, found | CLOSED));
        }
        closed = true;
        checkClosedAndEmpty();
    }

    /** Returns at least the number of timers that were pending at some moment of the call, and exactly that at rest. */
    int get() {
        while (true) {
            long ended = ended();
            long started = started();
            if (ended() - ended <= MOST_DRIFT) {
                return (int) Math.min(started - ended, checkMask == 0 ? limit : Integer.MAX_VALUE);
            }
        }
    }

    long cancelled() {
        long sum = 0;
        for (Stripe stripe : stripes.all) {
            sum += stripe.cancelled;
        }
        return sum;
    }

    private void checkClosedAndEmpty() {
        if (closed && ended() == started()) {
            whenClosedAndEmpty.run();
        }
    }

    private long ended() {
        return cancelled() + others.cancelled;
    }

    private long started() {
        long sum = 0;
        for (Stripe stripe : stripes.all) {
            sum += stripe.started & ~CLOSED;
        }
        return sum;
    }
}
