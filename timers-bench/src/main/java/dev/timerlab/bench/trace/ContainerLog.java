package dev.timerlab.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recovers the lines that a program wrote from a log in which a container runtime or journald has wrapped them. Lines
 * that are not wrapped pass through unchanged.
 *
 * <pre>
 * Docker's json-file    {"log":"TEXT\n","stream":"stderr","time":"..."}
 * CRI (Kubernetes)      2026-01-02T03:04:05.678Z stderr F TEXT
 * journalctl -o json    {"MESSAGE":"TEXT","PRIORITY":"3",...}
 * </pre>
 *
 * <p>All three split a long line into several records. Docker leaves the line break off all but the last, CRI marks them
 * {@code P} instead of {@code F}, and journald adds a field. Records of standard output can come between those of
 * standard error, so the pieces are joined per stream.
 */
final class ContainerLog {
    private static final Pattern CRI =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\S+ (stdout|stderr) ([PF])(?::\\S*)?(?: |$)");
    /** journalctl's json-seq and json-sse put something before the object, and a crash can leave zero bytes there. */
    private static final Pattern JSON_START = Pattern.compile("[\\x00\\x1E\\s]*+(?:data: )?(?=\\{)");
    /** journalctl's json-pretty has one field per line. */
    private static final Pattern MESSAGE_FIELD = Pattern.compile("\\s*+(\"MESSAGE\" ?: ?\".*\"),?");

    /** Keeps Jackson from being loaded for a log that has no JSON. */
    private static final class Parser {
        static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    private final TraceText text;
    private final Pattern lineStart;
    private final Map<String, StringBuilder> unfinished = new HashMap<>();
    private final Queue<String> ready = new ArrayDeque<>();

    /** Whether the log has shown that it marks the ends of lines. Log shippers copy Docker's form without doing so. */
    private boolean marksLineEnds;

    /** In a log that does not mark the ends of lines, a record that begins with {@code lineStart} starts a new one. */
    ContainerLog(TraceText text, Pattern lineStart) {
        this.text = text;
        this.lineStart = lineStart;
    }

    /** A quick test, by which the format of a file is detected. */
    static boolean isRecord(String line) {
        return CRI.matcher(line).lookingAt()
                || line.startsWith("{\"log\":")
                || (line.startsWith("{") && line.contains("\"MESSAGE\":"));
    }

    /** Returns the program's next line, or null at the end. */
    @Nullable
    String nextLine() {
        while (ready.isEmpty()) {
            String stored = text.nextLine();
            if (stored == null) {
                endOfFile();
                break;
            }
            if (!unwrapCri(stored) && !unwrapJson(stored)) {
                return stored;
            }
        }
        return ready.poll();
    }

    private void endOfFile() {
        if (!marksLineEnds) {
            unfinished.values().forEach(line -> ready.add(line.toString()));
        } else if (!unfinished.isEmpty()) {
            text.warnOfCut("the log is cut off inside a line that was split into several records");
        }
        unfinished.clear();
    }

    private boolean unwrapCri(String stored) {
        if (!stored.startsWith("-", "2026".length())) {
            return false;
        }
        Matcher prefix = CRI.matcher(stored);
        if (!prefix.lookingAt()) {
            return false;
        }
        marksLineEnds = true;
        add(prefix.group(1), stored.substring(prefix.end()), prefix.group(2).equals("F"));
        return true;
    }

    private boolean unwrapJson(String stored) {
        if (stored.isEmpty() || Character.isDigit(stored.charAt(0))) {
            return false;
        }
        JsonNode entry = parse(stored);
        if (entry.path("log").isTextual()) {
            addDockerRecord(entry.path("stream").asText(), entry.path("log").asText());
        } else if (entry.has("MESSAGE")) {
            marksLineEnds = true;
            boolean partial = entry.path("CONTAINER_PARTIAL_MESSAGE").asText().equals("true")
                    || entry.path("_LINE_BREAK").asText().equals("line-max");
            add(entry.path("PRIORITY").asText(), journalText(entry.path("MESSAGE")), !partial);
        } else {
            return false;
        }
        return true;
    }

    /** A damaged record is passed on as it is, and the log's reader then reports any timer message in it. */
    private static JsonNode parse(String stored) {
        try {
            Matcher start = JSON_START.matcher(stored);
            if (start.lookingAt()) {
                return Parser.JSON.readTree(stored.substring(start.end()));
            }
            Matcher field = MESSAGE_FIELD.matcher(stored);
            return field.matches() ? Parser.JSON.readTree("{" + field.group(1) + "}") : MissingNode.getInstance();
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }

    private void addDockerRecord(String stream, String piece) {
        if (!marksLineEnds && lineStart.matcher(piece).lookingAt()) {
            add(stream, "", true);
        }
        boolean endsLine = piece.endsWith("\n");
        marksLineEnds |= endsLine;
        add(stream, piece, endsLine);
    }

    /** journalctl writes a message that is not printable UTF-8 as an array of bytes. */
    private static String journalText(JsonNode message) {
        if (!message.isArray()) {
            return message.asText();
        }
        byte[] bytes = new byte[message.size()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) message.path(i).asInt();
        }
        return new String(bytes, UTF_8);
    }

    private void add(String stream, String piece, boolean endsLine) {
        StringBuilder line = unfinished.computeIfAbsent(stream, key -> new StringBuilder());
        if (line.length() + piece.length() > TraceText.RECORD_LIMIT) {
            throw text.recordTooLong();
        }
        line.append(piece);
        if (endsLine) {
            unfinished.remove(stream);
            line.toString().lines().forEach(ready::add);
        }
    }
}
