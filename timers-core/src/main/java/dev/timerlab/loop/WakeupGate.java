package dev.timerlab.loop;

import dev.timerlab.Deadlines;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * Wraps the loop's waiter, and lets a wake-up through only if the loop would otherwise sleep too long. At most one gets
 * through per wait.
 *
 * <p>The loop first publishes when it will wake, and then reads its inboxes. A producer first writes to an inbox, and
 * then reads when the loop will wake. So at least one of them sees what the other did, and no wake-up is lost.
 */
final class WakeupGate implements Waiter {
    /** How long an inbox may hold a cancelled timer that still refers to the user's objects. */
    private static final long CLEANUP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final long AWAKE = Long.MIN_VALUE;
    private static final long DEAF = AWAKE + 1;
    private static final long NEVER = Long.MAX_VALUE;

    private static final AtomicLongFieldUpdater<WakeupGate> WAKE_AT =
            AtomicLongFieldUpdater.newUpdater(WakeupGate.class, "wakeAt");

    private final Clock clock;
    private final Waiter waiter;

    private volatile long wakeAt = AWAKE;
    private volatile long cleanupAt = NEVER;

    WakeupGate(Clock clock, Waiter waiter) {
        this.clock = clock;
        this.waiter = waiter;
    }

    /** Publishes when the coming wait ends, and returns that time: the deadline, or the next cleanup if it is sooner. */
    long publish(long deadline) {
        long time = Math.min(deadline, nextCleanup());
        wakeAt = time;
        return Math.min(time, cleanupAt);
    }

    /** Publishes a wait that only {@link #wake} can shorten, and returns when it ends. That is soon enough for any cleanup. */
    long publishDeaf(long deadline) {
        long time = publish(Math.min(deadline, Deadlines.after(clock.now(), CLEANUP_NANOS / 2)));
        wakeAt = DEAF;
        return time;
    }

    /** Wakes the loop if it would otherwise sleep past this time. */
    void wakeBy(long time) {
        if (time < wakeAt && WAKE_AT.getAndSet(this, AWAKE) != AWAKE) {
            waiter.wake();
        }
    }

    /**
     * Makes the loop read its inboxes within {@link #CLEANUP_NANOS}. All the calls in that period together cost at most
     * two wake-ups: one to shorten the current wait, and one when the period ends.
     */
    void requestCleanup() {
        if (cleanupAt == NEVER) {
            long time = Deadlines.after(clock.now(), CLEANUP_NANOS);
            cleanupAt = time;
            wakeBy(time);
        }
    }

    @Override
    public boolean await(long deadline) {
        boolean more = waiter.await(deadline);
        // A write would take the cache line from the producers, in every turn of a busy loop.
        if (wakeAt != AWAKE) {
            wakeAt = AWAKE;
        }
        return more;
    }

    @Override
    public boolean waitsInRealTime() {
        return waiter.waitsInRealTime();
    }

    @Override
    public void wake() {
        wakeBy(AWAKE);
    }

    private long nextCleanup() {
        long time = cleanupAt;
        if (time == NEVER || time > clock.now()) {
            return time;
        }
        cleanupAt = NEVER;
        return NEVER;
    }
}
