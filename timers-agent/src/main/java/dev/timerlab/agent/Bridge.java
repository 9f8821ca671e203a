package dev.timerlab.agent;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;

/**
 * What the hooks call. The build renames it to {@code java.lang.TimerLabBridge}, where every class loader and module can
 * see it, so it refers to no other class of the agent. This class ignores every event; a recording overrides it.
 *
 * <p>A timer or a service is whatever object stands for it in the hooked code. Events of unknown timers are ignored. A
 * deadline is given as a reading of {@link System#nanoTime} and a delay from it, so that the sum cannot overflow.
 *
 * <p>A cancel can succeed just after a service has decided to run a task, and then the task runs all the same. So a
 * service whose tasks can race in that way reports {@link #entering} before it decides and {@link #left} afterwards.
 * A cancel between the two waits until it is known whether the task fired.
 */
public class Bridge {
    /** The bridge that ignores events. */
    public static final Bridge IDLE = new Bridge();

    /** Where events go. */
    public static volatile Bridge current = IDLE;

    protected Bridge() {}

    /** Is called just before a task's body, in code that also runs futures that are not timers. */
    public static void beforeBody(Object task) {
        if (task instanceof ScheduledFuture || !(task instanceof Future)) {
            current.fired(task);
        }
    }

    /** A timer was set, or moved if it is pending. The kind is the name of the service's kind. */
    public void scheduled(String kind, Object service, Object timer, long since, long delayNanos) {}

    /** A repeating timer was set for its next run. This is ignored if the timer is pending. */
    public void rearmed(String kind, Object service, Object timer, long since, long delayNanos) {}

    /** A timer was moved. This is ignored unless the timer is pending. */
    public void moved(Object timer, long since, long delayNanos) {}

    /** A service is about to run a timer, unless it is cancelled. */
    public void entering(Object timer) {}

    public void fired(Object timer) {}

    public void left(Object timer) {}

    public void cancelled(Object timer) {}

    /** A service has dropped its pending timers for good. */
    public void ended(Object service) {}

    /** Reads a field that advice has no access to. It throws if there is no recording, which ends the advice. */
    public Object read(Object object, String field) {
        throw new IllegalStateException();
    }
}
