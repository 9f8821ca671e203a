package dev.timerlab.bench.trace;

import java.util.Map;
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

    /** What the rows so far say about the timer service that they were recorded from, such as its {@code class}. */
    default Map<String, String> service() {
        return Map.of();
    }
}
