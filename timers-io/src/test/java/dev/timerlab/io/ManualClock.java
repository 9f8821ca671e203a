package dev.timerlab.io;

import dev.timerlab.loop.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A clock that stands still until a test advances it, so that no timeout depends on the speed of the machine. */
public final class ManualClock implements Clock {
    private final AtomicLong now = new AtomicLong();

    @Override
    public long now() {
        return now.get();
    }

    /** Moves the time on between two of the loop's callbacks, and waits until the timers that fall due have fired. */
    public void advance(IoLoop loop, Duration time) throws Exception {
        CompletableFuture<Boolean> caughtUp = new CompletableFuture<>();
        loop.timers().execute(() -> {
            jump(time);
            // The task runs in the next turn, and so after other timers that have the same deadline.
            loop.timers().schedule(() -> loop.timers().execute(() -> caughtUp.complete(true)), 0, TimeUnit.SECONDS);
        });
        caughtUp.get();
    }

    /** Moves the time on from within a callback, as if that callback were slow. */
    void jump(Duration time) {
        now.addAndGet(time.toNanos());
    }
}
