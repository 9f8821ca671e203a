package dev.timerlab.bench.trace;

import org.jspecify.annotations.Nullable;

/** A trace as a stream. Time never decreases from one row to the next. */
@FunctionalInterface
public interface Rows {
    /**
     * Returns the next row, or null at the end.
     *
     * @throws dev.timerlab.bench.BadInputException if the file is broken at this point
     */
    @Nullable
    Row next();

    /** Reads the trace as what happened to its timers, in place of reading its rows. */
    default TimerEvents events() {
        return new PlayedEvents(this);
    }

    /** What a recorder has noted in the rows so far. */
    default RecordingNotes notes() {
        return RecordingNotes.NONE;
    }
}
