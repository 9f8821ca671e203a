package dev.timerlab.bench.trace;

/**
 * The extra column by which a recording is known. It holds the recorder's warnings, and {@code end} in the last row: a
 * recording without that was cut off, whether or not its last line makes sense.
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
