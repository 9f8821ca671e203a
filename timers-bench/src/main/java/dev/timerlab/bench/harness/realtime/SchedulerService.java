package dev.timerlab.bench.harness.realtime;

import dev.timerlab.concurrent.TimerScheduler;
import java.util.OptionalLong;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Any {@link ScheduledExecutorService}. */
record SchedulerService(ScheduledExecutorService executor) implements TimerService<ScheduledFuture<?>> {
    static SchedulerService ofJdk(int threads, boolean removeOnCancel) {
        ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(threads);
        executor.setRemoveOnCancelPolicy(removeOnCancel);
        return new SchedulerService(executor);
    }

    @Override
    public ScheduledFuture<?> schedule(Callback task, long delayNanos) {
        return executor.schedule(task, delayNanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void cancel(ScheduledFuture<?> handle) {
        handle.cancel(false);
    }

    @Override
    public OptionalLong held() {
        if (executor instanceof ScheduledThreadPoolExecutor jdk) {
            return OptionalLong.of(jdk.getQueue().size());
        }
        return executor instanceof TimerScheduler ours ? OptionalLong.of(ours.pending()) : OptionalLong.empty();
    }

    @Override
    public void stop() {
        executor.shutdownNow();
    }

    @Override
    public boolean hoards() {
        return executor instanceof ScheduledThreadPoolExecutor jdk && !jdk.getRemoveOnCancelPolicy();
    }
}
