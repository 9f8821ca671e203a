package dev.timerlab.agent.service;

import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.ServiceKind;
import java.util.List;
import java.util.Map;

/** The timer services that the agent knows. */
public final class ServiceKinds {
    /** Frameworks with timers that are not recorded, by the end of the name of a class that they load to keep them. */
    public static final Map<String, String> NOT_RECORDED = Map.of(
            "caffeine.cache.TimerWheel", "Caffeine's expiry wheel",
            "xnio.nio.WorkerThread", "Undertow's XNIO timers",
            "agrona.DeadlineTimerWheel", "Agrona's DeadlineTimerWheel (Aeron)",
            "effect.unsafe.TimerHeap", "Cats Effect's timer heap",
            "tomcat.util.net.NioEndpoint$Poller", "Tomcat's connection and async timeouts",
            "quartz.core.QuartzSchedulerThread", "Quartz's triggers",
            "kafka.utils.timer.SystemTimer", "Kafka's timer before 3.6",
            "timerlab.loop.FarTimers", "TimerLab's loop before 0.2.0");

    private ServiceKinds() {}

    /** The kinds that are recorded. To cover another, write a class like these and list it here. */
    public static List<ServiceKind> all(Reporter reporter) {
        return List.of(
                new JdkExecutor(reporter),
                new ForkJoinDelays(reporter),
                new UtilTimer(reporter),
                new JdkHttpClient(reporter),
                new NettyEventLoop(reporter),
                new NettyWheel(reporter),
                new KafkaTimer(reporter),
                new KotlinDelays(reporter),
                new ActorScheduler(reporter),
                new OkioWatchdog(reporter),
                new TimerLabLoop(reporter));
    }
}
