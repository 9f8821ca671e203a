package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A part of a trace, which is itself a trace. It opens with a schedule for each timer that is live at its start, and closes with a
 * poll at its end, past which nothing is read. So the timers fired in adjoining windows add up to those of the whole.
 */
public final class TraceWindow implements Rows {
    /** How to take a window, for messages about a trace that is too large. */
    public static final String ADVICE =
            "take a window of it with 'timerlab convert FILE --from 0s --for 30s --out window.csv'";

    private final Rows rows;
    private final LiveTimers carried = new LiveTimers();
    private final long start;
    private final long end;

    private @Nullable Row next;
    private boolean opened;

    private TraceWindow(Rows rows, Row first, long fromNs, long forNs) {
        this.rows = rows;
        start = after(first.time(), fromNs);
        end = forNs == Long.MAX_VALUE ? Long.MAX_VALUE : after(start, forNs);
        long last = first.time();
        for (next = first; next != null && next.time() < start; next = rows.next()) {
            carried.advanceTo(next.time());
            carried.apply(next.op(), next.timer(), next.deadline());
            last = next.time();
        }
        if (next == null) {
            BigDecimal seconds = BigDecimal.valueOf(last, 9).subtract(BigDecimal.valueOf(first.time(), 9));
            throw new BadInputException("the window starts after the end of the trace, which lasts "
                    + seconds.stripTrailingZeros().toPlainString() + " s");
        }
        carried.advanceTo(start);
    }

    /**
     * Reads up to the window's start.
     *
     * @param fromNs how long after the first row it starts
     * @param forNs its length, or {@code Long.MAX_VALUE} for the rest of the trace
     * @throws BadInputException if the trace ends before that
     */
    public static Rows of(Rows rows, long fromNs, long forNs) {
        Row first = rows.next();
        return first == null ? rows : new TraceWindow(rows, first, fromNs, forNs);
    }

    @Override
    public @Nullable Row next() {
        Row row = carried.removeAsRow(start);
        boolean opening = !opened;
        opened = true;
        if (row != null || next == null) {
            return row;
        }
        // If no timer was carried in, a poll marks the start, so that the window has its full length.
        if (opening && next.time() > start) {
            return Row.poll(start);
        }
        if (next.time() >= end && end != Long.MAX_VALUE) {
            next = null;
            return Row.poll(end);
        }
        row = next;
        next = rows.next();
        return row;
    }

    private static long after(long time, long span) {
        return time + span < time ? Long.MAX_VALUE : time + span;
    }
}
