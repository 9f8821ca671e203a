package dev.timerlab.loop;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Waits in real time by parking the loop's thread. An interrupt stops the loop, and stays set on the thread. */
public final class ParkWaiter implements Waiter {
    private final Clock clock;
    /** Remembers a wake-up. The permit that unpark leaves is not enough, as a callback that blocks can use it up. */
    private final AtomicBoolean woken = new AtomicBoolean();

    private volatile @Nullable Thread parked;

    /**
     * Creates a waiter.
     *
     * @param clock the loop's clock, which must run in real time
     */
    public ParkWaiter(Clock clock) {
        this.clock = clock;
    }

    @Override
    public boolean await(long deadline) {
        long now = clock.now();
        if (deadline > now) {
            parked = Thread.currentThread();
            if (!woken.getAndSet(false)) {
                long nanos = deadline - now;
                LockSupport.parkNanos(this, nanos < 0 ? Long.MAX_VALUE : nanos);
                woken.set(false);
            }
            parked = null;
        }
        return !Thread.currentThread().isInterrupted();
    }

    @Override
    public void wake() {
        woken.set(true);
        Thread thread = parked;
        if (thread != null) {
            LockSupport.unpark(thread);
        }
    }
}
