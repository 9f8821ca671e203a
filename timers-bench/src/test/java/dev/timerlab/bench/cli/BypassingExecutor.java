package dev.timerlab.bench.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** An executor that queues a future of another class, which runs the user's task itself. */
final class BypassingExecutor extends ScheduledThreadPoolExecutor {
    private final boolean isFutureTask;

    /** Whether the futures extend {@link FutureTask}, and so pass through code that the agent hooks. */
    BypassingExecutor(boolean isFutureTask) {
        super(1);
        this.isFutureTask = isFutureTask;
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> timing) {
        return isFutureTask ? new OwnTask<>(task, timing) : new OwnFuture<>(task, timing);
    }

    private interface Timed<V> extends RunnableScheduledFuture<V> {
        Delayed timing();

        @Override
        default boolean isPeriodic() {
            return false;
        }

        @Override
        default long getDelay(TimeUnit unit) {
            return timing().getDelay(unit);
        }

        @Override
        default int compareTo(Delayed other) {
            return timing().compareTo(((Timed<?>) other).timing());
        }
    }

    private static final class OwnTask<V> extends FutureTask<V> implements Timed<V> {
        private final Delayed timing;

        OwnTask(Runnable task, Delayed timing) {
            super(task, null);
            this.timing = timing;
        }

        @Override
        public Delayed timing() {
            return timing;
        }
    }

    private static final class OwnFuture<V> extends CompletableFuture<V> implements Timed<V> {
        private final Runnable task;
        private final Delayed timing;

        OwnFuture(Runnable task, Delayed timing) {
            this.task = task;
            this.timing = timing;
        }

        @Override
        public Delayed timing() {
            return timing;
        }

        @Override
        public void run() {
            if (!isDone()) {
                task.run();
                complete(null);
            }
        }
    }
}
