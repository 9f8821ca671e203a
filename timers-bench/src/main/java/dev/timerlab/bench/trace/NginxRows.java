package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an nginx debug log. Each process's timer messages go to its own {@link NginxWorker}. The processes share a
 * clock but each reads it once a turn, so their rows come slightly out of order, and a {@link Timeline} merges them.
 */
final class NginxRows implements Rows {
    private static final Pattern PREFIX = Pattern.compile("\\[[a-z]{4,6}] (\\d{1,10})#\\d{1,20}: (?:\\*\\d{1,20} )?");

    static final TraceFormat FORMAT = new TraceFormat("nginx", List.of(".log"), PREFIX.asPredicate(), NginxRows::new);

    private static final Pattern ADD = Pattern.compile("event timer add: (\\S+): (-?\\d+):(\\d+)");
    private static final Pattern DELETE = Pattern.compile("event timer del: (\\S+): (\\d+)");
    private static final Pattern DELTA = Pattern.compile("timer delta: (\\d+)");
    private static final Pattern WAIT = Pattern.compile("(?:epoll|kevent|poll|select|devpoll|eventport) timer: ");

    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final int WINDOW_ROWS = 100_000;
    /** A process that is further than this behind another cannot be on the same clock. */
    private static final long LAG_LIMIT = 60_000 * NANOS_PER_MILLI;

    private final TraceText text;
    private final Map<String, NginxWorker> workers = new LinkedHashMap<>();
    private final Timeline timeline = new Timeline(WINDOW_ROWS);

    private long latest = Long.MIN_VALUE + LAG_LIMIT;
    private boolean sawDelta;
    private boolean ended;

    private NginxRows(TraceText text) {
        this.text = text;
    }

    @Override
    public @Nullable Row next() {
        while (!ended && !timeline.isFull()) {
            String line = text.nextLine();
            if (line == null) {
                end();
            } else {
                readUnlessCutOff(line);
            }
        }
        return timeline.poll();
    }

    private void end() {
        ended = true;
        if (workers.isEmpty()) {
            throw text.fileProblem("there are no timer events ('event timer add' lines); nginx writes them if it was"
                    + " built --with-debug and has 'error_log FILE debug_event;'");
        }
        if (!sawDelta) {
            text.warnOfFile("with no 'timer delta' lines, cancels and expiries are told apart only roughly;"
                    + " put 'error_log FILE debug_event;' at the top level of nginx.conf");
        }
        workers.values().forEach(NginxWorker::endTurn);
    }

    private void readUnlessCutOff(String line) {
        if (text.isCutOff() && text.isTruncated()) {
            text.skipCutLine();
            return;
        }
        try {
            read(line);
        } catch (BadInputException e) {
            if (!text.isCutOff()) {
                throw e;
            }
            text.skipCutLine();
        }
    }

    private void read(String line) {
        Matcher prefix = PREFIX.matcher(line);
        if (prefix.find()) {
            String message = line.substring(prefix.end()).strip();
            try {
                handle(prefix.group(1), message);
            } catch (ArithmeticException | NumberFormatException e) {
                throw text.problem("a time is out of range in " + TraceText.quote(message));
            }
        }
    }

    private void handle(String pid, String message) {
        NginxWorker worker = workers.get(pid);
        if (message.startsWith("event timer add")) {
            add(pid, fields(ADD, message));
        } else if (message.startsWith("event timer del")) {
            Matcher fields = fields(DELETE, message);
            if (worker != null) {
                worker.delete(fields.group(1), nanos(fields.group(2)));
            }
        } else if (message.startsWith("timer delta")) {
            long elapsed = nanos(fields(DELTA, message).group(1));
            sawDelta = true;
            if (worker != null) {
                worker.delta(elapsed);
            }
        } else if (worker != null && WAIT.matcher(message).lookingAt()) {
            worker.endTurn();
        }
    }

    private void add(String pid, Matcher fields) {
        long deadline = nanos(fields.group(3));
        long time = Math.subtractExact(deadline, nanos(fields.group(2)));
        NginxWorker known = workers.get(pid);
        if (known != null && time < known.now()) {
            throw timeGoesBack(known.now(), time);
        }
        if (time < latest - LAG_LIMIT) {
            throw timeGoesBack(latest, time);
        }
        latest = Math.max(latest, time);
        workers.computeIfAbsent(pid, key -> new NginxWorker(key, timeline::add)).add(fields.group(1), time, deadline);
    }

    private BadInputException timeGoesBack(long from, long to) {
        return text.problem("time goes back, from " + from / NANOS_PER_MILLI + " ms to " + to / NANOS_PER_MILLI
                + " ms; if the log spans a reboot or joins several logs, split it here");
    }

    private Matcher fields(Pattern form, String message) {
        Matcher fields = form.matcher(message);
        if (!fields.matches()) {
            throw text.problem("cannot read the timer message " + TraceText.quote(message));
        }
        return fields;
    }

    private static long nanos(String millis) {
        return Math.multiplyExact(Long.parseLong(millis), NANOS_PER_MILLI);
    }
}
