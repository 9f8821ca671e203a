package dev.timerlab.bench.advice;

import dev.timerlab.bench.trace.Op;
import dev.timerlab.bench.trace.Trace;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/**
 * The rows of a trace that are timed: from {@code from} up to {@code to}. Every JVM reads and plays them, so a long trace
 * is cut to the stretch round its peak of live timers.
 */
record Excerpt(int from, int to) {
    private static final int LEAST_ROWS = 500_000;
    private static final int MOST_ROWS = 3_000_000;

    /** Enough that setting up the first timers is a small part of a lap. */
    private static final long ROWS_A_TIMER = 10;

    static Excerpt of(TraceDescription trace) {
        long wanted = Math.max(
                LEAST_ROWS, Math.min(MOST_ROWS, ROWS_A_TIMER * trace.live().peak()));
        int length = (int) Math.min(trace.rows(), wanted);
        int from = Math.max(0, Math.min(trace.rows() - length, trace.live().peakRow() - length / 2));
        return new Excerpt(from, from + length);
    }

    int rows() {
        return to - from;
    }

    /** Writes a trace CSV, which begins by setting the timers that the earlier rows have left pending. */
    void write(Trace trace, Path file) throws IOException {
        long start = trace.time(from);
        int[] lastRows = new int[trace.timers()];
        IntStream.range(0, from)
                .filter(row -> trace.op(row) != Op.POLL)
                .forEach(row -> lastRows[trace.timer(row)] = row);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("time_ns,op,timer,deadline_ns\n");
            for (int row = 0; row < to; row++) {
                if (row >= from
                        || (sets(trace, row) && lastRows[trace.timer(row)] == row && trace.deadline(row) > start)) {
                    out.write(Math.max(start, trace.time(row)) + "," + trace.op(row) + ","
                            + (trace.op(row) == Op.POLL ? "" : trace.timer(row)) + ","
                            + (sets(trace, row) ? trace.deadline(row) : "") + "\n");
                }
            }
        }
    }

    private static boolean sets(Trace trace, int row) {
        return trace.op(row) == Op.SCHEDULE || trace.op(row) == Op.RESCHEDULE;
    }
}
