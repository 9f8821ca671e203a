package dev.timerlab.bench.harness.realtime;

import dev.timerlab.TimerQueues;
import dev.timerlab.concurrent.TimerScheduler;
import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.TimerLoop;
import dev.timerlab.netty.NettyTimer;
import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;

/**
 * A timer service as a program has set it up, or an alternative to one.
 *
 * @param threads the threads of an executor
 * @param tick that of a wheel, or the lateness that a drop-in is allowed; otherwise zero
 */
public record ServiceSetup(Design design, int threads, Duration tick, int slots) implements Serializable {
    /** The classes that a trace can be played on. */
    public enum Design {
        JDK_EXECUTOR("ScheduledThreadPoolExecutor"),
        JDK_EXECUTOR_REMOVING("the executor with remove-on-cancel"),
        FORK_JOIN_POOL("ForkJoinPool"),
        HASHED_WHEEL_TIMER("HashedWheelTimer"),
        TIMER_SCHEDULER("TimerScheduler"),
        NETTY_TIMER("NettyTimer");

        private final String title;

        Design(String title) {
            this.title = title;
        }
    }

    /** The same threads for another class. */
    public ServiceSetup as(Design other, Duration otherTick) {
        return new ServiceSetup(other, threads, otherTick, slots);
    }

    public boolean isDropIn() {
        return design == Design.TIMER_SCHEDULER || design == Design.NETTY_TIMER;
    }

    public boolean isDropInWithTick() {
        return isDropIn() && !tick.isZero();
    }

    /** Its name in a stored run. */
    public String name() {
        return design.name().toLowerCase(Locale.ROOT).replace('_', '-') + (isDropInWithTick() ? "-tick" : "");
    }

    /** Its name in a sentence. */
    public String title() {
        return design.title + (isDropInWithTick() ? " with a tick" : "");
    }

    TimerService<?> start() {
        LoopBuilder loop = TimerLoop.builder().queue(() -> TimerQueues.create(tick));
        return switch (design) {
            case JDK_EXECUTOR -> SchedulerService.ofJdk(threads, false);
            case JDK_EXECUTOR_REMOVING -> SchedulerService.ofJdk(threads, true);
            case FORK_JOIN_POOL -> TimerServices.forkJoinPool(threads);
            case HASHED_WHEEL_TIMER -> NettyService.wheel(tick, slots);
            case TIMER_SCHEDULER -> new SchedulerService(TimerScheduler.create(threads, loop));
            case NETTY_TIMER -> NettyService.of(new NettyTimer(loop));
        };
    }
}
