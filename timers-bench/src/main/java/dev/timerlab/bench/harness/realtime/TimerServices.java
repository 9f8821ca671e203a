package dev.timerlab.bench.harness.realtime;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.concurrent.TimerScheduler;
import dev.timerlab.io.IoLoop;
import dev.timerlab.io.TimerFdWaiter;
import dev.timerlab.io.Waiting;
import dev.timerlab.loop.Clock;
import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.ParkWaiter;
import dev.timerlab.loop.TimerLoop;
import dev.timerlab.loop.Waiter;
import dev.timerlab.netty.NettyTimer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import java.util.function.Supplier;

/** The registry of subjects. Each runs its tasks on one thread. */
public final class TimerServices {
    /** The subject that shows the least that a timeout can cost. It fires none, so it has only rates from other threads. */
    public static final String FLOOR = "floor";

    private record Kind(SubjectInfo info, Supplier<TimerService<?>> factory) {}

    private static final List<Kind> KINDS = List.of(
            ours("loop-park", "TimerLoop, parking its thread", () -> loop(ParkWaiter::new)),
            ours("loop-selector", "IoLoop, on a Selector's timeout", () -> ioLoop(Waiting.SELECTOR)),
            ours("loop-timerfd", "TimerLoop, on a timerfd", () -> loop(TimerFdWaiter::new)),
            ours("loop-timerfd-selector", "IoLoop, with a timerfd beside its Selector", () -> ioLoop(Waiting.TIMERFD)),
            ours("timer-scheduler", "TimerScheduler", () -> new SchedulerService(TimerScheduler.create())),
            ours("netty-timer", "NettyTimer", NettyService::ours),
            ours(
                    "loop-park-1ms",
                    "TimerLoop, parking its thread, with a tick of 2^20 ns",
                    () -> new LoopService(withTick().build().start())),
            ours(
                    "timer-scheduler-1ms",
                    "TimerScheduler with a tick of 2^20 ns",
                    () -> new SchedulerService(TimerScheduler.create(1, withTick()))),
            ours(
                    "netty-timer-1ms",
                    "NettyTimer with a tick of 2^20 ns",
                    () -> NettyService.of(new NettyTimer(withTick()))),
            peer("sleep-poll", "a baseline: TimerLoop, sleeping 1 ms between looks", () -> loop(SleepPoller::new)),
            peer(
                    "jdk-executor",
                    "ScheduledThreadPoolExecutor, remove-on-cancel on",
                    () -> SchedulerService.ofJdk(1, true)),
            peer(
                    "jdk-executor-default",
                    "ScheduledThreadPoolExecutor, remove-on-cancel off, which is its default",
                    () -> SchedulerService.ofJdk(1, false)),
            peer("fork-join-pool", "ForkJoinPool with one worker, from JDK 25 on", () -> forkJoinPool(1)),
            peer(
                    "hashed-wheel-timer-100ms",
                    "Netty's HashedWheelTimer with its defaults: 512 slots of 100 ms",
                    () -> NettyService.wheel(Duration.ofMillis(100), 512)),
            peer(
                    "hashed-wheel-timer-1ms",
                    "Netty's HashedWheelTimer with 32,768 slots of 1 ms, so that no timeout here needs a second lap",
                    () -> NettyService.wheel(Duration.ofMillis(1), 32_768)),
            peer("kafka-timer", "Kafka's SystemTimer, with its 1 ms tick and its reaper thread", KafkaService::new),
            new Kind(
                    new SubjectInfo(
                            FLOOR,
                            Role.HARNESS,
                            "no timer: it only reads the clock, and allocates and cancels a handle"),
                    FloorService::new));

    private TimerServices() {}

    public static List<SubjectInfo> all() {
        return KINDS.stream().map(Kind::info).toList();
    }

    public static List<String> names() {
        return all().stream().map(SubjectInfo::name).toList();
    }

    /**
     * Starts a subject.
     *
     * @throws UnsupportedOperationException with the cause, if it cannot run on this JDK or system
     */
    public static TimerService<?> start(String name) {
        return KINDS.stream()
                .filter(kind -> kind.info().name().equals(name))
                .findFirst()
                .orElseThrow(() -> BadInputException.unknown("subject", name, names()))
                .factory()
                .get();
    }

    private static Kind ours(String name, String description, Supplier<TimerService<?>> factory) {
        return new Kind(new SubjectInfo(name, Role.LIBRARY, description), factory);
    }

    private static Kind peer(String name, String description, Supplier<TimerService<?>> factory) {
        return new Kind(new SubjectInfo(name, Role.PEER, description), factory);
    }

    private static TimerService<?> loop(Function<Clock, Waiter> waiter) {
        return new LoopService(TimerLoop.builder().waiter(waiter).build().start());
    }

    private static LoopBuilder withTick() {
        return TimerLoop.builder().queue(() -> TimerQueues.create(Duration.ofMillis(2)));
    }

    private static TimerService<?> ioLoop(Waiting waiting) {
        return new LoopService(IoLoop.open(TimerLoop.builder(), waiting).start().timers());
    }

    static TimerService<?> forkJoinPool(int threads) {
        Object pool = new ForkJoinPool(threads);
        if (pool instanceof ScheduledExecutorService scheduler) {
            return new SchedulerService(scheduler);
        }
        throw new UnsupportedOperationException("ForkJoinPool is a scheduler only from JDK 25 on");
    }
}
