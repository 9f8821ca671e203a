package dev.timerlab.bench.trace;

import org.jspecify.annotations.Nullable;

/** What happened to a trace's timers, as a stream. Time never decreases from one event to the next. */
public interface TimerEvents {
    /** Returns the next event, or null at the end. */
    @Nullable
    TimerEvent next();

    /** Whether timers fire when they really did. In any other trace they fire at their deadlines. */
    boolean hasTrueFirings();

    /** How many of the trace's {@link Rows} the events so far stand for. For a recording that is a close estimate. */
    long rows();
}
