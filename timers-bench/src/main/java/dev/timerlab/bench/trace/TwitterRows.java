package dev.timerlab.bench.trace;

import dev.timerlab.bench.trace.CsvHeader.TimeColumn;
import dev.timerlab.bench.trace.TwitterLine.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one of Twitter's cache traces, in which each key with a time to live is a timer. A request that changes no
 * timer gives a poll if it is the first at its time, and otherwise no row.
 */
final class TwitterRows implements Rows {
    static final TraceFormat FORMAT =
            new TraceFormat("twitter-cache", List.of(".sort"), TwitterLine::isRequest, TwitterRows::new);

    private static final int SECONDS = 9;
    private static final TimeColumn TIME = new TimeColumn("the time", 0, SECONDS);
    private static final TimeColumn TTL = new TimeColumn("the TTL", TwitterLine.CELLS - 1, SECONDS);

    private final TraceText text;
    private final TwitterLine cells;
    private final CsvTimes times;
    private final LiveTimers live = new LiveTimers();

    private @Nullable String line;
    private long now = Long.MIN_VALUE;

    private TwitterRows(TraceText text) {
        this.text = text;
        String first = TwitterLine.findFirst(text);
        line = first;
        cells = new TwitterLine(text, first);
        times = new CsvTimes(text, cells.delimiter());
    }

    @Override
    public @Nullable Row next() {
        while (true) {
            String current = line == null ? text.nextLine() : line;
            line = null;
            if (current == null) {
                return null;
            }
            if (text.isCutOff() && (text.isTruncated() || cells.stopsShort(current))) {
                text.skipCutLine();
            } else if (cells.read(current)) {
                Row row = row();
                if (row != null) {
                    return row;
                }
            }
        }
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
            case SET, REPLACE, CAS -> write(cells.key());
            case ADD -> live.isLive(cells.key()) ? null : write(cells.key());
            case DELETE -> cancel(cells.key());
            case GET, GETS, APPEND, PREPEND, INCR, DECR -> null;
        };
        return row == null && moved ? Row.poll(time) : row;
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
        return new Row(now, live.arm(key, deadline) ? Op.RESCHEDULE : Op.SCHEDULE, key, deadline);
    }

    private @Nullable Row cancel(String key) {
        return live.cancel(key) ? Row.cancel(now, key) : null;
    }
}
