package dev.timerlab.internal;

import dev.timerlab.loop.Clock;

/**
 * Receives the events of one loop's {@link LoopProbe}, which describes them. {@link dev.timerlab.trace.TraceRecorder}
 * records a loop this way.
 *
 * <p>The calls come one at a time, under this object's monitor, and each timer's come in the order of its changes. They must
 * be brief, must not throw, and must not use the loop.
 */
public interface TimerObserver {
    /**
     * Makes the observer of one loop. A queue that implements this provides the observer of the loop that is built on it.
     */
    @FunctionalInterface
    interface Factory {
        TimerObserver observe(Clock clock);
    }

    void scheduled(Object timer, Object task, long deadline);

    void moved(Object timer, long deadline);

    void cancelled(Object timer);

    void started(Object timer);

    default void finished(Object timer, boolean periodicDied) {}

    void ended();
}
