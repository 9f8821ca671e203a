package dev.timerlab.concurrent;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs each task on the loop's own thread. An interrupt that was meant for one task never reaches the next. */
final class LoopThread implements Workers {
    private @Nullable Thread busy;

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
}
