package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an nginx debug log. Each process's timer messages go to its own {@link NginxWorker}. The processes share a clock,
 * but each reads it only once per turn of its event loop. Their rows therefore arrive slightly out of order, and a {@link
 * ReorderBuffer} sorts them.
 *
 * <p>Most lines of a log are not about timers and are skipped. So that no timer message is lost among them in silence,
 * each skipped line is checked for signs of one.
 */
final class NginxLogReader implements FormatReader {
    private static final Pattern PREFIX = Pattern.compile("\\[[a-z]{4,6}] (\\d{1,10})#\\d{1,20}: (?:\\*\\d{1,20} )?");
    private static final Pattern DATE = Pattern.compile("\\d{4}/\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d \\[");
    private static final Pattern ADD = Pattern.compile("event timer add: (\\S+): (-?\\d+):(\\d+)");
    private static final Pattern DELETE = Pattern.compile("event timer del: (\\S+): (\\d+)");
    private static final Pattern DELTA = Pattern.compile("timer delta: (\\d+)");
    private static final Pattern WAIT = Pattern.compile("(?:epoll|kevent|poll|select|devpoll|eventport) timer: ");

    private static final Pattern TIMER_MESSAGE = Pattern.compile("event timer (?:add|del): |timer delta: ");
    /** What journald and syslog write in place of lines that they drop. */
    private static final Pattern DROPPED_LINES =
            Pattern.compile("Suppressed \\d+ messages|message repeated \\d+ times|due to rate-limiting");
    /** The first bytes of gzip and of zstd, decoded as UTF-8. */
    private static final List<String> COMPRESSED_STARTS = List.of("\u001F\uFFFD\b", "(\uFFFD/\uFFFD");

    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final int WINDOW_ROWS = 100_000;
    /** A process that is further than this behind another cannot be on the same clock. */
    private static final long LAG_LIMIT = 60_000 * NANOS_PER_MILLI;

    private final TraceText text;
    private final ContainerLog lines;
    private final Map<String, NginxWorker> workers = new LinkedHashMap<>();
    private final ReorderBuffer sorted = new ReorderBuffer(WINDOW_ROWS);

    private long latest = Long.MIN_VALUE + LAG_LIMIT;
    private boolean sawDelta;
    private boolean ended;
    private boolean warnedOfStrayMessage;
    private boolean warnedOfDroppedLines;

    NginxLogReader(TraceText text) {
        this.text = text;
        lines = new ContainerLog(text, DATE);
    }

    static boolean isLogLine(String line) {
        return PREFIX.matcher(line).find() || ContainerLog.isRecord(line);
    }

    @Override
    public @Nullable Row next() {
        while (!ended && !sorted.isFull()) {
            String line = lines.nextLine();
            if (line == null) {
                end();
            } else {
                readUnlessCutOff(line);
            }
        }
        return sorted.poll();
    }

    @Override
    public void close() {
        if (sorted.moved() > 0) {
            text.warnOfFile(String.format(
                    Locale.ROOT,
                    "%,d timer events were more than %,d rows out of order, and were moved to a later time",
                    sorted.moved(),
                    WINDOW_ROWS));
        }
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

    /** A last line with no line break counts if it makes sense, unless compressed data shows that it was cut. */
    private void readUnlessCutOff(String line) {
        if (!text.isCutOff()) {
            read(line);
            return;
        }
        refuseOtherEncodings(line);
        try {
            if (text.isTruncated() || stopsShort(line)) {
                text.skipCutLine();
            } else {
                read(line);
            }
        } catch (BadInputException incomplete) {
            text.skipCutLine();
        }
    }

    /** Tells whether a line may be the beginning of a timer message that {@link #read} would ignore without an error. */
    private boolean stopsShort(String line) {
        Matcher prefix = PREFIX.matcher(line);
        if (!prefix.find()) {
            return !line.isBlank();
        }
        String message = line.substring(prefix.end()).strip();
        Matcher delete = DELETE.matcher(message);
        if (delete.matches()) {
            // A deadline that is long past has lost its last digits.
            return Double.parseDouble(delete.group(2)) * NANOS_PER_MILLI < (double) (latest - LAG_LIMIT);
        }
        return message.startsWith("*")
                || Stream.of(ADD, DELETE, DELTA).anyMatch(form -> form.pattern().startsWith(message));
    }

    private void read(String line) {
        Matcher prefix = PREFIX.matcher(line);
        if (!prefix.find()) {
            checkForeignLine(line);
            return;
        }
        String message = line.substring(prefix.end()).strip();
        try {
            // A writer that was interrupted leaves half a line, and the next line then follows it without a break.
            if (!handle(prefix.group(1), message) && message.contains("timer ") && prefix.find()) {
                checkForStrayMessage(line.substring(prefix.end()));
            }
        } catch (ArithmeticException | NumberFormatException e) {
            throw text.problem("a time is out of range in " + TraceText.quote(message));
        }
    }

    /** Checks a line that lacks nginx's prefix. nginx itself writes some, such as the headers of a request. */
    private void checkForeignLine(String line) {
        refuseOtherEncodings(line);
        checkForStrayMessage(line);
        if (!warnedOfDroppedLines && DROPPED_LINES.matcher(line).find()) {
            warnedOfDroppedLines = true;
            text.warn("the logging system dropped lines here, so timer events may be missing; have nginx write its"
                    + " debug log straight to a file");
        }
    }

    /** Refuses what is left when a compressed log or a UTF-16 one is appended to a plain log. */
    private void refuseOtherEncodings(String line) {
        if (TraceText.isUndecodedUtf16(line)) {
            throw text.problem(TraceText.UTF_16_PROBLEM);
        }
        if (COMPRESSED_STARTS.stream().anyMatch(line::startsWith)) {
            throw text.problem("compressed data follows the text; decompress each log before joining them");
        }
    }

    private void checkForStrayMessage(String skipped) {
        if (!warnedOfStrayMessage && TIMER_MESSAGE.matcher(skipped).find()) {
            warnedOfStrayMessage = true;
            text.warn("a timer message in a damaged line was skipped, as are any later ones like it");
        }
    }

    /** Returns whether the message was one about timers. */
    private boolean handle(String pid, String message) {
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
        } else if (WAIT.matcher(message).lookingAt()) {
            if (worker != null) {
                worker.endTurn();
            }
        } else {
            return false;
        }
        return true;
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
        workers.computeIfAbsent(pid, key -> new NginxWorker(key, sorted::add)).add(fields.group(1), time, deadline);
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
