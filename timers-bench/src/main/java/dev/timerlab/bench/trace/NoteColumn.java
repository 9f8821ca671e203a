package dev.timerlab.bench.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the extra column that only a recording has. It holds facts about the service, the recorder's warnings, and {@code end} in the last row. A
 * recording without that note was cut off, even if its last line is a valid row.
 */
final class NoteColumn {
    static final String COLUMN = "timerlab_note";

    private static final String END = "end";
    private static final int MAX_WARNINGS = 10;
    private static final int MAX_CHARS = 300;

    private static final Pattern FACT = Pattern.compile("(?i)(service|task)\\.([a-z\\d-]{1,30})=(.{0,500})");
    private static final String NOT_RECORDED = "not-recorded=";
    private static final int MAX_FACTS = 100;
    private static final int MAX_TASKS = 10_000;

    private final TraceText text;
    private final Map<String, String> facts = new HashMap<>();
    private final Map<String, String> tasks = new HashMap<>();
    private final List<String> notRecorded = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    private boolean ended;

    NoteColumn(TraceText text) {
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
        if (fact.matches()) {
            boolean isTask = fact.group(1).equalsIgnoreCase("task");
            Map<String, String> known = isTask ? tasks : facts;
            if (known.size() < (isTask ? MAX_TASKS : MAX_FACTS)) {
                known.put(fact.group(2).toLowerCase(Locale.ROOT), fact.group(3));
            }
        } else if (note.startsWith(NOT_RECORDED) && notRecorded.size() < MAX_FACTS) {
            notRecorded.add(note.substring(NOT_RECORDED.length()));
        } else if (warnings.size() < MAX_WARNINGS) {
            warnings.add(note.substring(0, Math.min(note.length(), MAX_CHARS)));
            text.warn("the recorder notes " + TraceText.quote(note, MAX_CHARS));
        }
    }

    /** Returns the class that a task's number stands for, or null if no note has named it. */
    @Nullable
    String task(String number) {
        return tasks.get(number);
    }

    RecordingNotes all() {
        return new RecordingNotes(Map.copyOf(facts), List.copyOf(notRecorded), List.copyOf(warnings), false);
    }

    void endOfFile() {
        if (!ended) {
            text.warnOfCut("the recording is cut off, or is still being written");
        }
    }
}
