package dev.timerlab.bench.advice;

import dev.timerlab.bench.trace.LiveTimers;
import dev.timerlab.bench.trace.Row;
import dev.timerlab.bench.trace.Rows;
import dev.timerlab.bench.trace.TraceWriter;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The rows of a trace that are timed: from {@code from} up to {@code to}. Every JVM plays them, so a long trace
 * is cut to the part around its peak of live timers.
 */
record Excerpt(long from, long to) {
    private static final int LEAST_ROWS = 500_000;
    private static final int MOST_ROWS = 3_000_000;

    /** With this many rows per live timer, scheduling the timers that are carried in is a small part of the work. */
    private static final long ROWS_PER_TIMER = 10;

    static Excerpt of(TraceDescription trace) {
        long wanted = Math.max(
                LEAST_ROWS, Math.min(MOST_ROWS, ROWS_PER_TIMER * trace.live().peak()));
        long length = Math.min(trace.rows(), wanted);
        long from = Math.max(0, Math.min(trace.rows() - length, trace.live().peakRow() - length / 2));
        return new Excerpt(from, from + length);
    }

    long rows() {
        return to - from;
    }

    /** Writes a trace CSV, which begins by scheduling the timers that the earlier rows have left pending. */
    long write(Rows trace, Path file) {
        LiveTimers earlier = new LiveTimers();
        Iterator<Row> rows = Stream.generate(trace::next)
                .takeWhile(Objects::nonNull)
                .limit(to)
                .iterator();
        long now = Long.MIN_VALUE;
        for (long skipped = 0; skipped < from && rows.hasNext(); skipped++) {
            Row row = rows.next();
            now = row.time();
            earlier.advanceTo(now);
            earlier.apply(row.op(), row.timer(), row.deadline());
        }
        long start = now;
        return TraceWriter.write(
                () -> {
                    Row carried = earlier.removeAsRow(start);
                    return carried != null || !rows.hasNext() ? carried : rows.next();
                },
                file);
    }
}
