package dev.timerlab.bench.harness.realtime;

import dev.timerlab.concurrent.TimerScheduler;
import java.io.Serializable;
import java.time.Duration;

/**
 * A timer service as a program has set it up, or the drop-in for one.
 *
 * @param threads the threads of an executor
 * @param tick that of a wheel, and otherwise zero
 */
public record ServiceSetup(Design design, int threads, Duration tick, int slots) implements Serializable {
    /** The classes that a trace can be played on. */
    public enum Design {
        JDK_EXECUTOR,
        JDK_EXECUTOR_REMOVING,
        FORK_JOIN_POOL,
        HASHED_WHEEL_TIMER,
        TIMER_SCHEDULER,
        NETTY_TIMER
    }

    /** The same settings for another class. */
    public ServiceSetup as(Design other) {
        return new ServiceSetup(other, threads, tick, slots);
    }

    TimerService<?> start() {
        return switch (design) {
            case JDK_EXECUTOR -> SchedulerService.ofJdk(threads, false);
            case JDK_EXECUTOR_REMOVING -> SchedulerService.ofJdk(threads, true);
            case FORK_JOIN_POOL -> TimerServices.forkJoinPool(threads);
            case HASHED_WHEEL_TIMER -> NettyService.wheel(tick, slots);
            case TIMER_SCHEDULER -> new SchedulerService(TimerScheduler.create(threads));
            case NETTY_TIMER -> NettyService.ours();
        };
    }
}
