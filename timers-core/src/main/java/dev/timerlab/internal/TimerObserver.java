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
        /**
         * Makes an observer.
         *
         * @param clock the loop's clock
         * @return the observer
         */
        TimerObserver observe(Clock clock);
    }

    /**
     * Receives {@link LoopProbe#scheduled}.
     *
     * @param timer the timer
     * @param task the user's task
     * @param deadline when it is due
     */
    void scheduled(Object timer, Object task, long deadline);

    /**
     * Receives {@link LoopProbe#moved}.
     *
     * @param timer the timer
     * @param deadline when it is now due
     */
    void moved(Object timer, long deadline);

    /**
     * Receives {@link LoopProbe#cancelled}.
     *
     * @param timer the timer
     */
    void cancelled(Object timer);

    /**
     * Receives {@link LoopProbe#started}.
     *
     * @param timer the timer
     */
    void started(Object timer);

    /**
     * Receives {@link LoopProbe#finished}.
     *
     * @param timer the timer
     * @param periodicDied whether a periodic task has ended because it threw
     */
    default void finished(Object timer, boolean periodicDied) {}

    /** Receives {@link LoopProbe#ended}. */
    void ended();
}
