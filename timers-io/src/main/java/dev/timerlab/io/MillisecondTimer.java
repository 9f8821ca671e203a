package dev.timerlab.io;

import dev.timerlab.loop.Clock;

/** Leaves the timing to the selector. Rounding down would make the loop spin through a deadline's last millisecond. */
record MillisecondTimer(Clock clock) implements SelectTimer {
    private static final long MILLISECOND = 1_000_000;

    @Override
    public long timeoutFor(long deadline) {
        long now = clock.now();
        if (deadline <= now) {
            return DUE;
        }
        long delay = deadline - now;
        return deadline == Long.MAX_VALUE || delay < 0 ? NO_TIMEOUT : (delay - 1) / MILLISECOND + 1;
    }
}
