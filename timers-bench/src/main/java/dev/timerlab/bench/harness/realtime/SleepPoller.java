package dev.timerlab.bench.harness.realtime;

import dev.timerlab.loop.Clock;
import dev.timerlab.loop.Waiter;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The baseline: unless something is due, sleep for a millisecond and look again. Nothing wakes it. */
record SleepPoller(Clock clock) implements Waiter {
    @Override
    public boolean await(long deadline) {
        if (deadline > clock.now()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
        return true;
    }

    @Override
    public void wake() {}
}
