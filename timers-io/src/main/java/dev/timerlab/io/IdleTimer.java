package dev.timerlab.io;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import dev.timerlab.loop.TimerLoop;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A timeout that activity puts off, even from its own callback. It is periodic, so the loop need admit it only once. */
final class IdleTimer {
    private final long nanos;
    private @Nullable LoopTimer timer;

    IdleTimer(Duration timeout) {
        nanos = NANOSECONDS.convert(timeout);
    }

    void start(TimerLoop loop, Runnable callback) {
        timer = loop.repeat(callback, nanos, nanos, NANOSECONDS, Repeat.FIXED_DELAY);
    }

    void noteActivity() {
        if (timer != null) {
            timer.reset(nanos, NANOSECONDS);
        }
    }

    /** In the callback, tells that no activity has been noted since it began: a running timer has no deadline. */
    boolean isExpired() {
        return timer != null && timer.deadline().isEmpty();
    }

    void cancel() {
        if (timer != null) {
            timer.cancel();
        }
    }
}
