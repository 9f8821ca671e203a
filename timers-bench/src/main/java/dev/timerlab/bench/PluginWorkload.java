package dev.timerlab.bench;

/**
 * A workload of your own. Put a public class that implements this in a plugin's jar, and {@code timerlab bench} runs it like
 * a built-in one. Like a plugin's queue, it needs a public constructor that takes nothing or a {@code Map<String, String>}
 * of settings.
 *
 * <p>Times are nanoseconds on a virtual clock that starts at 0. Each call of {@link #event} or {@link #fired} counts as one
 * operation, and is timed together with the queue, so it should be cheap. The workload must be able to go on for ever with
 * about the same number of live timers, and the same seed must give the same calls.
 */
public interface PluginWorkload {
    /** The time of an event that never comes, or the deadline of a timer that is not set again. */
    long NEVER = Long.MAX_VALUE;

    /** The timers of a workload, which are numbered from 0 up to its size. They may not be used from {@link #fired}. */
    interface Timers {
        /** Schedules a timer, or reschedules it if it is pending. */
        void set(int timer, long deadline);

        /** Cancels a timer if it is pending. */
        void cancel(int timer);
    }

    /**
     * Sets the timers as they would be at time 0 in a program that had been running for long.
     *
     * @param size the number of timers
     * @return the time of the first event, or {@link #NEVER}
     */
    long start(Timers timers, int size, long seed);

    /**
     * Handles something from outside, such as a packet.
     *
     * @return the time of the next event, or {@link #NEVER}
     */
    default long event(Timers timers, long now) {
        return NEVER;
    }

    /**
     * Handles a timer that has fired.
     *
     * @return the deadline at which to set that timer again, or {@link #NEVER}
     */
    default long fired(int timer, long now) {
        return NEVER;
    }
}
