package dev.timerlab.loop;

/**
 * Is told of every change to a loop's timers, including those that never reach its queue. It is a hook for adapters;
 * {@link dev.timerlab.trace.TraceRecorder} records a loop through it.
 *
 * <p>The calls come on the threads that make the changes, one at a time and in the order of the changes, under this
 * object's monitor. They must be brief, must not throw, and must not use the loop.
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
     * Reports that a timer was started, or that a periodic one was set for its next run.
     *
     * @param timer the timer
     * @param deadline when it is due
     */
    void scheduled(LoopTimer timer, long deadline);

    /**
     * Reports that a scheduled timer was moved.
     *
     * @param timer the timer
     * @param deadline when it is now due
     */
    void rescheduled(LoopTimer timer, long deadline);

    /**
     * Reports that a scheduled timer was cancelled, or abandoned by a loop that stopped.
     *
     * @param timer the timer
     */
    void cancelled(LoopTimer timer);

    /**
     * Reports that a scheduled timer is about to run.
     *
     * @param timer the timer
     */
    void fired(LoopTimer timer);

    /** Reports that the loop has ended. */
    void loopEnded();
}
