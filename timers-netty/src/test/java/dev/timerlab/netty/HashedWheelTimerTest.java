package dev.timerlab.netty;

import io.netty.util.HashedWheelTimer;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Shows that the contract is Netty's own behaviour. */
class HashedWheelTimerTest extends TimerContract<HashedWheelTimer> {
    @Override
    HashedWheelTimer create(ThreadFactory threadFactory, long limit) {
        return new HashedWheelTimer(threadFactory, 1, TimeUnit.MILLISECONDS, 512, true, limit);
    }

    @Override
    long pending() {
        return timer.pendingTimeouts();
    }

    @Override
    void start() {
        timer.start();
    }

    /** Netty 4.1's own timer can lose a timeout in this race. */
    @Test
    @Tag("netty-4.2")
    @Override
    void everyTimeoutThatRacesWithStopIsRefusedOrRunsOrIsReturned() throws Exception {
        super.everyTimeoutThatRacesWithStopIsRefusedOrRunsOrIsReturned();
    }
}
