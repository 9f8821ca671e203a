package dev.timerlab.bench.trace;

import dev.timerlab.internal.recording.Event;
import org.jspecify.annotations.Nullable;

/**
 * A row of a recording, as its writer saw it.
 *
 * @param event null for a row that only has a note
 * @param value a deadline, or the nanoseconds of a purge
 * @param detail the class of a task that is set, or the name of a wrapper
 */
record RecordedRow(
        long time,
        @Nullable Event event,
        String timer,
        long value,
        @Nullable String detail) {}
