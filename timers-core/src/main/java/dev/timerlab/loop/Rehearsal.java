package dev.timerlab.loop;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs a throwaway loop through its paces, once per JVM.
 *
 * <p>The first time that a piece of code runs, the JVM loads its classes and links its atomic operations, which takes
 * memory. If the heap were full just then, a step that allocates nothing could fail halfway, between taking a timer out
 * of the queue and firing it. After a rehearsal, no such step is running for the first time.
 */
final class Rehearsal {
    private static final AtomicBoolean BEGUN = new AtomicBoolean();

    private Rehearsal() {}

    static void runOnce() {
        if (BEGUN.getAndSet(true)) {
            return;
        }
        VirtualClock clock = new VirtualClock(0);
        TimerLoop loop = TimerLoop.builder()
                .clock(clock)
                .waiter(same -> new VirtualWaiter(clock, EventSource.NONE))
                .build();
        Runnable nothing = () -> {};
        LoopTimer periodic = loop.repeat(nothing, 0, 1, TimeUnit.NANOSECONDS, Repeat.FIXED_RATE_SKIP);
        loop.schedule(periodic::cancel, 2, TimeUnit.NANOSECONDS).reset(1, TimeUnit.NANOSECONDS);
        loop.execute(nothing);
        loop.run();
        loop.schedule(nothing, 1, TimeUnit.NANOSECONDS);
        loop.stop();
        new ParkWaiter(clock).await(clock.now() + 1);
    }
}
