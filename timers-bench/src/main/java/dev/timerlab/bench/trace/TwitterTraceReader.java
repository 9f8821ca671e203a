package dev.timerlab.bench.trace;

import dev.timerlab.bench.trace.CsvHeader.TimeColumn;
import dev.timerlab.bench.trace.LookAhead.TextRecord;
import dev.timerlab.bench.trace.TracePlayer.Effect;
import dev.timerlab.bench.trace.TwitterLine.Request;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one of Twitter's cache traces, in which each key with a time to live is a timer. A request that changes no
 * timer gives a poll if it is the first at its time, and otherwise no row.
 */
final class TwitterTraceReader implements FormatReader {
    private static final int SECONDS = 9;
    private static final TimeColumn TIME = new TimeColumn("the time", 0, SECONDS);
    private static final TimeColumn TTL = new TimeColumn("the TTL", TwitterLine.CELLS - 1, SECONDS);

    private final TraceText text;
    private final TwitterLine cells;
    private final LookAhead lines;
    private final RoundingCheck rounding;
    private final TimeCells times;
    private final LiveTimers live = new LiveTimers();
    private final String firstLine;

    private boolean started;
    private long now = Long.MIN_VALUE;

    TwitterTraceReader(TraceText text) {
        this.text = text;
        firstLine = TwitterLine.findFirst(text);
        cells = new TwitterLine(text, firstLine);
        lines = new LookAhead(text, this::readLine);
        rounding = new RoundingCheck(text);
        times = new TimeCells(
                text, new DecimalMarks(text, cells.delimiter(), /* wholeNumbers= */ true, this::searchTimes), rounding);
    }

    @Override
    public @Nullable Row next() {
        for (TextRecord next = lines.next(); next != null; next = lines.next()) {
            String line = next.cells()[0];
            if (text.isCutOff() && (text.isTruncated() || cells.stopsShort(line))) {
                text.skipCutLine();
            } else if (cells.read(line)) {
                Row row = row();
                if (row != null) {
                    return row;
                }
            }
        }
        return null;
    }

    @Override
    public void close() {
        rounding.finish();
        lines.close();
    }

    /** Returns a whole line as one cell, since only {@link TwitterLine} can split it. */
    private @Nullable TextRecord readLine() {
        String line = started ? text.nextLine() : firstLine;
        started = true;
        return line == null ? null : new TextRecord(text.line(), text.line(), new String[] {line});
    }

    private void searchTimes(Predicate<String> test) {
        TwitterLine later = new TwitterLine(text, firstLine);
        lines.search(line -> later.split(line.cells()[0]) && (test.test(later.time()) || test.test(later.ttl())));
    }

    private @Nullable Row row() {
        Request request = cells.request();
        long time = times.nanos(TIME, cells.time());
        if (time < now) {
            throw text.problem("time goes back, to " + TraceText.quote(cells.time())
                    + " s; sort the rows by time, or take the published file with .sort in its name");
        }
        boolean moved = time > now;
        if (moved) {
            now = time;
            live.advanceTo(time);
        }
        Row row = switch (request) {
            case SET, REPLACE, CAS -> write(key());
            case ADD -> add(key());
            case DELETE -> cancel(key());
            case GET, GETS, APPEND, PREPEND, INCR, DECR -> null;
        };
        return row == null && moved ? Row.poll(time) : row;
    }

    private String key() {
        String key = cells.key();
        rounding.timer(key);
        // A spreadsheet splits a key at its commas, and rounds each part that is a long number.
        if (key.contains("E+")) {
            Stream.of(key.split(",", -1)).filter(part -> !part.isEmpty()).forEach(rounding::timer);
        }
        return key;
    }

    private @Nullable Row add(String key) {
        return live.isLive(key) ? null : write(key);
    }

    private @Nullable Row write(String key) {
        long ttl = times.nanos(TTL, cells.ttl());
        if (ttl == 0) {
            return cancel(key);
        }
        long deadline = now + ttl;
        if (ttl < 0 || deadline < now) {
            throw text.problem("the TTL " + TraceText.quote(cells.ttl()) + " is negative, or ends past 292 years");
        }
        boolean moved = live.apply(Op.SCHEDULE, key, deadline) == Effect.MOVED;
        return new Row(now, moved ? Op.RESCHEDULE : Op.SCHEDULE, key, deadline);
    }

    private @Nullable Row cancel(String key) {
        return live.apply(Op.CANCEL, key, 0) == Effect.CANCELLED ? Row.cancel(now, key) : null;
    }
}
