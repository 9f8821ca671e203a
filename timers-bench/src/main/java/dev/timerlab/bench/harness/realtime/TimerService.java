package dev.timerlab.bench.harness.realtime;

import java.util.OptionalLong;

/**
 * A running timer that any thread may use. Unless it is stopped, it ends with its JVM.
 *
 * @param <H> its own kind of handle, as its users would keep it
 */
public interface TimerService<H> {
    H schedule(Callback task, long delayNanos);

    void cancel(H handle);

    /** How many timeouts it holds by its own count; empty if it does not tell. */
    OptionalLong held();

    /** Drops its timers and ends its threads, if it is a service that a trace is played on more than once. */
    default void stop() {}

    /** Whether it holds a cancelled timeout until its deadline. */
    default boolean hoards() {
        return false;
    }

    /** By how much its documented rounding lets a timer fire early. */
    default long earlyNanos() {
        return 0;
    }
}
