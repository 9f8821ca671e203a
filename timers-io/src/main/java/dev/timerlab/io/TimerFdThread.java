package dev.timerlab.io;

import dev.timerlab.loop.Clock;
import java.nio.channels.Selector;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * A thread that wakes a selector when a timerfd expires. It is needed because a selector can watch only the JDK's own
 * channels. The loop arms the timerfd itself, so moving a deadline does not wake this thread. If this thread fails, the
 * loop's next wait throws, since its timers would otherwise never fire.
 */
final class TimerFdThread implements SelectTimer {
    private final TimerFd timer;
    private final Selector selector;
    private final Thread thread;

    private volatile boolean closing;
    private volatile @Nullable Throwable failure;

    TimerFdThread(Clock clock, Selector selector, ThreadFactory threads) {
        this.selector = selector;
        timer = new TimerFd(clock);
        try {
            thread = threads.newThread(this::relay);
            thread.setName("timerlab-timerfd");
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
