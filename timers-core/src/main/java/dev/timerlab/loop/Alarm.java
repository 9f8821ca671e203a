package dev.timerlab.loop;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A waiter that is woken only if it would otherwise sleep too long, and at most once a wait.
 *
 * <p>The loop sets the alarm and then looks in its inboxes. A producer fills an inbox and then reads the alarm. So at
 * least one of them sees the other.
 */
final class Alarm implements Waiter {
    /** How long an inbox may hold a cancelled timer that still refers to the user's objects. */
    static final long TIDY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final long AWAKE = Long.MIN_VALUE;
    private static final long NEVER = Long.MAX_VALUE;

    private final Clock clock;
    private final Waiter waiter;
    private final AtomicLong wakeAt = new AtomicLong(AWAKE);
    private final AtomicLong tidyAt = new AtomicLong(NEVER);

    Alarm(Clock clock, Waiter waiter) {
        this.clock = clock;
        this.waiter = waiter;
    }

    /** Promises that the coming wait ends by a deadline, or earlier if tidying calls for it, and returns that time. */
    long set(long deadline) {
        long time = Math.min(deadline, tidyTime());
        wakeAt.set(time);
        return Math.min(time, tidyAt.get());
    }

    /** Makes the loop look in its inboxes by a time. */
    void wakeBy(long time) {
        if (time < wakeAt.get() && wakeAt.getAndSet(AWAKE) != AWAKE) {
            waiter.wake();
        }
    }

    /** Makes the loop look in its inboxes before long. However often this is called, it costs two wake-ups a period. */
    void tidySoon() {
        if (tidyAt.get() == NEVER) {
            long time = Repeat.after(clock.now(), TIDY_NANOS);
            tidyAt.set(time);
            wakeBy(time);
        }
    }

    @Override
    public boolean await(long deadline) {
        boolean more = waiter.await(deadline);
        wakeAt.set(AWAKE);
        return more;
    }

    @Override
    public void wake() {
        wakeBy(AWAKE);
    }

    private long tidyTime() {
        long time = tidyAt.get();
        if (time == NEVER || time > clock.now()) {
            return time;
        }
        tidyAt.set(NEVER);
        return NEVER;
    }
}
