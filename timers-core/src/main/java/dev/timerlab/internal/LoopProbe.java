package dev.timerlab.internal;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The one place where recorders see a loop. The loop always calls these methods, and they pass each event to its {@link
 * TimerObserver} if it has one. The agent instruments them, and reads the accessors, <b>by name</b>.
 *
 * <p>Exactly one of {@link #cancelled} and {@link #started} follows each {@link #scheduled}, and {@link #finished} follows
 * each {@code started}. A timer is known by its identity. The constructor runs on the thread that builds the loop.
 */
public final class LoopProbe {
    private final String serviceClass;
    private final OptionalLong origin;
    private final @Nullable TimerObserver observer;

    private volatile @Nullable String threadName;

    /**
     * Creates the probe of one loop.
     *
     * @param service the class that users know the loop by
     * @param origin the {@link System#nanoTime} at which the loop's clock read 0, or empty if it is another clock
     * @param observer receives the events, or null
     */
    public LoopProbe(Class<?> service, OptionalLong origin, @Nullable TimerObserver observer) {
        this.serviceClass = service.getName();
        this.origin = origin;
        this.observer = observer;
    }

    /**
     * Reports a new timer, or the next run of a periodic one, before any thread can fire or cancel it.
     *
     * @param timer the timer
     * @param task the user's own task
     * @param deadline a time on the loop's clock
     */
    public void scheduled(Object timer, Object task, long deadline) {
        if (observer != null) {
            synchronized (observer) {
                observer.scheduled(timer, task, deadline);
            }
        }
    }

    /**
     * Reports that a timer was moved. Unless there is an observer, another thread may report the timer's end first.
     *
     * @param timer the timer
     * @param deadline its new deadline
     */
    public void moved(Object timer, long deadline) {
        if (observer != null) {
            synchronized (observer) {
                observer.moved(timer, deadline);
            }
        }
    }

    /**
     * Reports that a timer will not run: it was cancelled, abandoned by a stop, or refused by its worker.
     *
     * @param timer the timer
     */
    public void cancelled(Object timer) {
        if (observer != null) {
            synchronized (observer) {
                observer.cancelled(timer);
            }
        }
    }

    /**
     * Reports that this thread is about to run a timer's task.
     *
     * @param timer the timer
     */
    public void started(Object timer) {
        if (observer != null) {
            synchronized (observer) {
                observer.started(timer);
            }
        }
    }

    /**
     * Reports that the task which this thread started has returned or thrown.
     *
     * @param timer the timer
     * @param periodicDied whether a periodic task has ended because it threw
     */
    public void finished(Object timer, boolean periodicDied) {
        if (observer != null) {
            synchronized (observer) {
                observer.finished(timer, periodicDied);
            }
        }
    }

    /** Reports that the loop has ended. A timer that is still open has come due, and a worker is about to start it. */
    public void ended() {
        if (observer != null) {
            synchronized (observer) {
                observer.ended();
            }
        }
    }

    /**
     * Notes the thread that runs the loop.
     *
     * @param thread the thread
     */
    public void runsOn(Thread thread) {
        threadName = thread.getName();
    }

    /**
     * Gives the monitor under which a change and its report are one step, so that the observer hears of racing changes in order.
     *
     * @return the monitor, or null if there is no observer
     */
    public @Nullable Object monitor() {
        return observer;
    }

    /**
     * Names the class that users know the loop by.
     *
     * @return the name of {@code TimerLoop} or of a drop-in
     */
    public String serviceClass() {
        return serviceClass;
    }

    /**
     * Tells whether the loop's clock is {@link System#nanoTime} less an {@link #origin}.
     *
     * @return false for a virtual clock or a user's own
     */
    public boolean onSystemClock() {
        return origin.isPresent();
    }

    /**
     * Gives what must be added to a deadline to make it a {@link System#nanoTime}.
     *
     * @return the origin, or 0 unless {@link #onSystemClock}
     */
    public long origin() {
        return origin.orElse(0);
    }

    /**
     * Names the thread that last began to run the loop.
     *
     * @return its name, or null if there has been none
     */
    public @Nullable String threadName() {
        return threadName;
    }
}
