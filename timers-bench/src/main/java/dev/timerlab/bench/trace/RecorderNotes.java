package dev.timerlab.bench.trace;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the extra column that only a recording has. It holds facts about the service, the recorder's warnings, and {@code end} in the last row. A
 * recording without that note was cut off, even if its last line is a valid row.
 */
final class RecorderNotes {
    static final String COLUMN = "timerlab_note";

    private static final String END = "end";
    private static final int MAX_WARNINGS = 10;
    private static final int MAX_CHARS = 200;

    private static final Pattern FACT = Pattern.compile("service\\.([a-z-]{1,30})=(.{0,200})");
    private static final int MAX_FACTS = 100;

    private final TraceText text;
    private final Map<String, String> facts = new HashMap<>();

    private boolean ended;
    private int warnings;

    RecorderNotes(TraceText text) {
        this.text = text;
    }

    static boolean isEnd(String note) {
        return note.equalsIgnoreCase(END);
    }

    /** Takes the note of each whole row. */
    void read(String note) {
        ended = isEnd(note);
        if (ended || note.isEmpty()) {
            return;
        }
        Matcher fact = FACT.matcher(note);
        if (fact.matches() && facts.size() < MAX_FACTS) {
            facts.put(fact.group(1), fact.group(2));
        } else if (warnings++ < MAX_WARNINGS) {
            text.warn("the recorder notes " + TraceText.quote(note, MAX_CHARS));
        }
    }

    /** The latest value of each fact. */
    Map<String, String> facts() {
        return Map.copyOf(facts);
    }

    void endOfFile() {
        if (!ended) {
            text.warnOfCut("the recording is cut off, or is still being written");
        }
    }
}
