package dev.timerlab.bench.harness.subject;

/**
 * A wheel that expires a whole bucket at once and cannot stop part of the way through. Timers fire as the wheel hands
 * them over until the turn's limit is reached. The rest are deferred: they stay pending, and fire in the next turns.
 */
abstract class BucketWheel<O> extends AbstractSubject<O> {
    /** The number of pending timers, including the deferred ones. */
    int size;

    private long now;

    /** How many more timers the current call of {@link #expire} may fire. */
    private int allowance;

    /** The last time at which everything that was due had fired. */
    private long drainedAt = Long.MIN_VALUE;

    /** Moves the wheel to this time, and fires expired and deferred timers while {@link #mayFire} allows it. */
    abstract void advance(long now);

    abstract boolean hasDeferred();

    /** When the wheel must next be advanced, given that it holds a timer. */
    abstract long nextBucketTime();

    final boolean mayFire() {
        return allowance > 0;
    }

    final void fireExpired(O owner, int number) {
        allowance--;
        size--;
        fire(owner, number, now);
    }

    @Override
    public final long nextPollTime() {
        if (size == 0) {
            return Long.MAX_VALUE;
        }
        return hasDeferred() ? drainedAt + 1 : nextBucketTime();
    }

    @Override
    public final int expire(long now, int limit) {
        this.now = now;
        allowance = limit;
        advance(now);
        if (mayFire()) {
            drainedAt = now;
        }
        return limit - allowance;
    }

    @Override
    public final int size() {
        return size;
    }
}
