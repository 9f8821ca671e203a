package dev.timerlab.bench.advice;

import dev.timerlab.bench.trace.Row;
import dev.timerlab.bench.trace.Trace;
import dev.timerlab.bench.trace.TracePlayer;
import dev.timerlab.bench.trace.TraceWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/**
 * The rows of a trace that are timed: from {@code from} up to {@code to}. Every JVM plays them, so a long trace
 * is cut to the part around its peak of live timers.
 */
record Excerpt(int from, int to) {
    private static final int LEAST_ROWS = 500_000;
    private static final int MOST_ROWS = 3_000_000;

    /** With this many rows per live timer, scheduling the timers that are carried in is a small part of the work. */
    private static final long ROWS_PER_TIMER = 10;

    private static final class Numbered extends TracePlayer.Timer {
        final int number;

        Numbered(int number) {
            this.number = number;
        }
    }

    static Excerpt of(TraceDescription trace) {
        long wanted = Math.max(
                LEAST_ROWS, Math.min(MOST_ROWS, ROWS_PER_TIMER * trace.live().peak()));
        int length = (int) Math.min(trace.rows(), wanted);
        int from = Math.max(0, Math.min(trace.rows() - length, trace.live().peakRow() - length / 2));
        return new Excerpt(from, from + length);
    }

    int rows() {
        return to - from;
    }

    /** Writes a trace CSV, which begins by scheduling the timers that the earlier rows have left pending. */
    void write(Trace trace, Path file) {
        TracePlayer<Numbered> earlier = playEarlierRows(trace);
        PrimitiveIterator.OfInt rows = IntStream.range(from, to).iterator();
        TraceWriter.write(
                () -> {
                    Row carried = earlier.removeAsRow(trace.time(from), timer -> name(timer.number));
                    return carried != null || !rows.hasNext() ? carried : row(trace, rows.nextInt());
                },
                file);
    }

    private TracePlayer<Numbered> playEarlierRows(Trace trace) {
        TracePlayer<Numbered> player = new TracePlayer<>(timer -> {});
        Numbered[] timers = new Numbered[trace.timers()];
        Arrays.setAll(timers, Numbered::new);
        for (int row = 0; row < from; row++) {
            player.advanceTo(trace.time(row));
            player.apply(trace.op(row), timers[trace.timer(row)], trace.deadline(row));
        }
        player.advanceTo(trace.time(from));
        return player;
    }

    private static Row row(Trace trace, int row) {
        return new Row(trace.time(row), trace.op(row), name(trace.timer(row)), trace.deadline(row));
    }

    private static String name(int number) {
        return "t" + number;
    }
}
