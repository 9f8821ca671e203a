package dev.timerlab.concurrent;

import dev.timerlab.loop.TimerLoop;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs each task on the loop's own thread. An interrupt that was meant for one task never reaches the next. */
final class LoopThread implements Workers {
    private final CountDownLatch ended = new CountDownLatch(1);

    private @Nullable Thread busy;

    @SuppressWarnings("FutureReturnValueIgnored") // Counting down cannot fail.
    LoopThread(TimerLoop loop) {
        loop.whenStopped().thenRun(ended::countDown);
    }

    @Override
    public void run(Runnable task) {
        synchronized (this) {
            busy = Thread.currentThread();
            Thread.interrupted();
        }
        try {
            task.run();
        } finally {
            synchronized (this) {
                busy = null;
                Thread.interrupted();
            }
        }
    }

    @Override
    public synchronized List<Runnable> halt() {
        if (busy != null) {
            busy.interrupt();
        }
        return List.of();
    }

    @Override
    public boolean haveEnded() {
        return ended.getCount() == 0;
    }

    @Override
    public boolean awaitEnd(long nanos) throws InterruptedException {
        return haveEnded() || ended.await(nanos, TimeUnit.NANOSECONDS);
    }
}
