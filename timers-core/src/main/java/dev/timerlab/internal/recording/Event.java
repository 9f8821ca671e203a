package dev.timerlab.internal.recording;

import java.util.Locale;

/** What can happen in a timer service. The first three are operations of a trace CSV, and the rest are written as polls. */
public enum Event {
    /** A timer was set. The value is its deadline. */
    SCHEDULE,
    /** A pending timer was moved. The value is its new deadline. */
    RESCHEDULE,
    /** A timer was cancelled. It may have ended before, and it may still fire if the service had decided to run it. */
    CANCEL,
    /** A timer's task starts to run. */
    FIRE,
    /** A queue fired a timer, and did not say which. */
    FIRE_NEXT,
    /** A task has returned. */
    DONE,
    /** A periodic task has ended by throwing. */
    THROW,
    /** An executor queued a wrapper in place of a timer. The value is the wrapper's key, which later events may use. */
    WRAP,
    /** A worker took a wrapper to run it. That counts as a firing, unless a firing or a cancel of its timer follows. */
    TAKE,
    /** A timer or its wrapper left the queue and will not run. That ends the timer, if nothing else has. */
    DROP,
    /** The service dropped all its pending timers. */
    CLEAR,
    /** The program had the service search for its cancelled timers. The value is how many nanoseconds that took. */
    PURGE;

    /** Returns its name in a file. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Tells whether it has a row of its own kind in a trace CSV. */
    public boolean isOperation() {
        return this == SCHEDULE || this == RESCHEDULE || this == CANCEL;
    }

    /** Tells whether it concerns one timer that is known by its key. */
    public boolean namesTimer() {
        return this != FIRE_NEXT && this != CLEAR && this != PURGE;
    }
}
