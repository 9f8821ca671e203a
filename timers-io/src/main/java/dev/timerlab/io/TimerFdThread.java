package dev.timerlab.io;

import dev.timerlab.loop.Clock;
import java.nio.channels.Selector;
import org.jspecify.annotations.Nullable;

/**
 * A thread that wakes a selector when a timerfd expires, since a selector takes no foreign descriptor. The loop arms the
 * timerfd itself, so moving a deadline does not wake this thread.
 */
final class TimerFdThread implements SelectTimer {
    private final TimerFd timer;
    private final Selector selector;
    private final Thread thread = new Thread(this::relay, "timerlab-timerfd");

    private volatile boolean closing;
    private volatile @Nullable Throwable failure;

    TimerFdThread(Clock clock, Selector selector) {
        this.selector = selector;
        timer = new TimerFd(clock);
        try {
            thread.setDaemon(true);
            thread.start();
        } catch (RuntimeException | Error noThread) {
            timer.close();
            throw noThread;
        }
    }

    @Override
    public long timeoutFor(long deadline) {
        if (failure != null) {
            throw new IllegalStateException("the timerfd thread failed", failure);
        }
        return timer.arm(deadline) ? NO_TIMEOUT : DUE;
    }

    @Override
    public void close() {
        closing = true;
        timer.wake();
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        timer.close();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void relay() {
        try {
            while (!closing) {
                if (timer.await()) {
                    selector.wakeup();
                }
            }
        } catch (Throwable cause) {
            failure = cause;
            selector.wakeup();
        }
    }
}
