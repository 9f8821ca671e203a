package dev.timerlab.concurrent;

import dev.timerlab.loop.Clock;
import dev.timerlab.loop.Waiter;

/** A virtual clock that any thread can read, and a wait that jumps it to each deadline up to a horizon. */
final class SteppedTime implements Clock, Waiter {
    private volatile long now;
    private volatile long horizon;

    @Override
    public long now() {
        return now;
    }

    /** Lets waits go this much further. The end of time stays out of reach, so a saturated delay never passes. */
    void allow(long nanos) {
        horizon = now + Math.min(nanos, Long.MAX_VALUE - 1 - now);
    }

    void skipToHorizon() {
        now = horizon;
    }

    @Override
    public boolean await(long deadline) {
        if (deadline > horizon) {
            return false;
        }
        now = Math.max(now, deadline);
        return true;
    }

    @Override
    public void wake() {
        // A virtual wait never blocks.
    }
}
