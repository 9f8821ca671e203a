package dev.timerlab.agent.service;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;

/** A kind of timer service. To cover another, write a class like those here and list it in {@link #all}. */
public interface ServiceKind {
    static List<ServiceKind> all() {
        return List.of(
                new JdkExecutor(),
                new ForkJoinDelays(),
                new VirtualThreadDelays(),
                new UtilTimer(),
                new NettyEventLoop(),
                new NettyWheel(),
                new KafkaTimer(),
                new TimerLabLoop());
    }

    static ServiceKind named(String name) {
        return all().stream()
                .filter(kind -> kind.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The name that its hooks report, and that its traces note for {@code advise}. */
    String name();

    List<Hook> hooks();

    /** The class by which a user knows a service. The timer is its first. */
    default String className(Object service, Object timer) {
        return service.getClass().getName();
    }

    /** The service's own thread. While this is empty, the first thread on which a timer fires counts as that. */
    default Optional<Thread> thread(Object service) {
        return Optional.of(service).filter(Thread.class::isInstance).map(Thread.class::cast);
    }

    /** The settings that advice depends on. */
    default Map<String, Object> settings(Object service) {
        return Map.of();
    }

    /** Tells whether a service has ended, for an ending that no hook reports. */
    default boolean hasEnded(Object service) {
        return service instanceof Thread thread
                ? thread.getState() == Thread.State.TERMINATED
                : service instanceof ExecutorService executor && executor.isTerminated();
    }
}
