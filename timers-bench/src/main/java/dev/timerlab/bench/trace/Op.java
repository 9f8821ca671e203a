package dev.timerlab.bench.trace;

/** What a row does, once the clock has moved to its time and the due timers have fired. */
public enum Op {
    /** Leaves the timer pending at the deadline, whether or not it was pending. */
    SCHEDULE,
    /** Has the effect of {@link #SCHEDULE}; the program meant to move a pending timer. */
    RESCHEDULE,
    /** Ends the timer, if it is pending. */
    CANCEL,
    /** Nothing more: the row only moves the clock. */
    POLL
}
