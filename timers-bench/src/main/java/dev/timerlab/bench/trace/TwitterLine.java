package dev.timerlab.bench.trace;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The cells of one line of a Twitter cache trace. The published files are not quite CSV, as a key may hold commas and
 * quotes with nothing to mark them. So the time is cut from the left and five cells from the right, and the key is what
 * remains.
 */
final class TwitterLine {
    enum Request {
        GET,
        SET,
        GETS,
        ADD,
        REPLACE,
        CAS,
        APPEND,
        PREPEND,
        DELETE,
        INCR,
        DECR
    }

    static final int CELLS = 7;

    private static final String LAYOUT = "seconds,key,key size,value size,client,operation,TTL";
    private static final List<Request> REQUESTS = List.of(Request.values());
    private static final String NAMES = REQUESTS.stream()
            .map(request -> request.name().toLowerCase(Locale.ROOT))
            .collect(joining(", "));
    private static final Pattern DELIMITER = Pattern.compile("[,;\t|]");
    private static final Pattern START = Pattern.compile("[\"\\h]*+[\\d.]++[\" ]*+([,;\t|])");
    private static final Pattern END = Pattern.compile(
            "(?i)([,;\t|])[\" ]*+(?:" + NAMES.replace(", ", "|") + ")[\" ]*+\\1[\" ]*+\\d[\\d.,;|e+\"\\h]*+$");
    private static final Pattern HEADER =
            Pattern.compile("(?i)[\\W_]*+(?:time|ts|sec)[^,;\t|]*+.[^,;\t|]{0,40}key.*ttl[^,;\t|]{0,40}+\\W*+");

    private final TraceText text;
    private final char delimiter;

    private String line = "";
    private int timeEnd;
    private int keyEnd;
    private int clientEnd;
    private int requestEnd;
    private int end;

    TwitterLine(TraceText text, String firstLine) {
        this.text = text;
        Matcher last = END.matcher(firstLine);
        Matcher first = START.matcher(firstLine);
        delimiter = last.find()
                ? last.group(1).charAt(0)
                : first.lookingAt() ? first.group(1).charAt(0) : ',';
    }

    static boolean isRequest(String line) {
        return END.matcher(line).find() && cellsIn(line) >= CELLS;
    }

    /** Reads past any title and header, and returns the first line of data. */
    static String findFirst(TraceText text) {
        for (String line = text.nextLine();
                line != null && text.line() <= CsvHeader.SEARCH_LINES;
                line = text.nextLine()) {
            if (START.matcher(line).lookingAt() || isRequest(line)) {
                return line;
            }
            boolean header =
                    cellsIn(line) >= CELLS && line.toLowerCase(Locale.ROOT).contains("ttl");
            if (header && (cellsIn(line) > CELLS || !HEADER.matcher(line).matches())) {
                throw text.problem("the columns must be just " + LAYOUT + ", in that order");
            }
        }
        throw text.fileProblem("there are no rows like " + LAYOUT + " near the start");
    }

    char delimiter() {
        return delimiter;
    }

    /** Makes a line the current one, and tells whether it has any content. */
    boolean read(String next) {
        if (!split(next) && end > 0) {
            throw text.problem("the row has too few cells; it should be " + LAYOUT);
        }
        return end > 0;
    }

    /** Whether a line with content stops before its TTL. */
    boolean stopsShort(String next) {
        return split(next) ? isOperation(ttl()) : end > 0;
    }

    String time() {
        return cell(0, timeEnd);
    }

    String key() {
        return text.timerName(cell(timeEnd + 1, keyEnd));
    }

    Request request() {
        String cell = cell(clientEnd + 1, requestEnd);
        for (Request request : REQUESTS) {
            if (request.name().equalsIgnoreCase(cell)) {
                return request;
            }
        }
        throw text.problem("unknown operation " + TraceText.quote(cell) + "; a row is " + LAYOUT
                + ", and the operations are " + NAMES);
    }

    String ttl() {
        return cell(requestEnd + 1, end);
    }

    /**
     * Finds the cells of a line, and tells whether there are enough of them. Empty cells at the end are ignored: a
     * spreadsheet pads every row to the width of the one whose key has the most commas.
     */
    boolean split(String next) {
        line = next;
        end = line.length();
        while (end > 0 && isPadding(line.charAt(end - 1))) {
            end--;
        }
        if (end > 0 && line.startsWith("\"", end)) {
            end++;
        }
        timeEnd = line.indexOf(delimiter, line.startsWith("\"") ? line.indexOf('"', 1) : 0);
        requestEnd = before(end);
        clientEnd = before(requestEnd);
        keyEnd = before(before(before(clientEnd)));
        return timeEnd >= 0 && keyEnd > timeEnd;
    }

    private static boolean isOperation(String cell) {
        return REQUESTS.stream().anyMatch(request -> request.name().equalsIgnoreCase(cell));
    }

    private boolean isPadding(char c) {
        return c == delimiter || c == ' ' || c == '"' || c == '\t' || c == '\u00A0';
    }

    /** Finds the delimiter before the cell that ends at an index. It skips those inside quotes, as in {@code "1,000"}. */
    private int before(int index) {
        int from = line.startsWith("\"", index - 1) ? line.lastIndexOf('"', index - 2) : index - 1;
        return line.lastIndexOf(delimiter, from);
    }

    private String cell(int from, int to) {
        String cell = CsvTraceReader.trim(line.substring(from, to));
        boolean quoted = cell.length() > 1 && cell.charAt(0) == '"' && cell.endsWith("\"");
        return quoted ? cell.substring(1, cell.length() - 1).replace("\"\"", "\"") : cell;
    }

    private static long cellsIn(String line) {
        return DELIMITER.splitAsStream(line).count();
    }
}
