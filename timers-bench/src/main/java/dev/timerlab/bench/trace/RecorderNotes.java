package dev.timerlab.bench.trace;

/**
 * Reads the extra column that only a recording has. It holds the recorder's warnings, and {@code end} in the last row. A
 * recording without that note was cut off, even if its last line is a valid row.
 */
final class RecorderNotes {
    static final String COLUMN = "timerlab_note";

    private static final String END = "end";
    private static final int MAX_WARNINGS = 10;
    private static final int MAX_CHARS = 200;

    private final TraceText text;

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
        if (!ended && !note.isEmpty() && warnings++ < MAX_WARNINGS) {
            text.warn("the recorder notes " + TraceText.quote(note, MAX_CHARS));
        }
    }

    void endOfFile() {
        if (!ended) {
            text.warnOfCut("the recording is cut off, or is still being written");
        }
    }
}
