package dev.timerlab.agent.tracking;

import dev.timerlab.agent.hook.Hook;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A kind of timer service. Its methods read fields, and may run on the agent's thread while the service changes. */
public interface ServiceKind {
    /** The name that its traces note for {@code advise}. */
    String name();

    List<Hook> hooks();

    /** The class by which a user knows a service. */
    default String className(Object service) {
        return service.getClass().getName();
    }

    /** The service's own thread. While this is null, the first thread on which a timer fires counts as that. */
    default @Nullable Object thread(Object service) {
        return null;
    }

    /** The settings that advice depends on. */
    default Map<String, Object> settings(Object service) {
        return Map.of();
    }

    /** How many timers a service that can keep cancelled ones holds, those included. For any other it is 0. */
    default long queued(Object service) {
        return 0;
    }
}
