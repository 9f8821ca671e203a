package dev.timerlab.internal.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes the rows of a recording, which is a trace CSV with three more columns. The last row must have the note {@code
 * end}, so a reader knows a file that was cut off at any byte. Only whole rows are passed on, and one instance can serve
 * many files in turn.
 */
public final class TraceText {
    /** No note is longer than this many characters. */
    public static final int LONGEST_NOTE = 400;

    private static final byte[] HEADER =
            "time_ns,op,timer,deadline_ns,timerlab_note,timerlab_event,timerlab_detail\n".getBytes(UTF_8);
    private static final byte[] POLL = ",poll,".getBytes(UTF_8);
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int LONGEST_ROW = 200 + 3 * LONGEST_NOTE;
    private static final int LONGEST_NUMBER = 20;

    /** The text before an event's timer, and before its detail. */
    private final byte[][] operations = new byte[Event.values().length][];

    private final byte[][] labels = new byte[operations.length][];
    private final byte[] buffer = new byte[BUFFER_BYTES];

    private OutputStream file = OutputStream.nullOutputStream();
    private int length;
    private long written;

    @SuppressWarnings("EnumOrdinal") // The ordinals never leave this class.
    public TraceText() {
        for (Event event : Event.values()) {
            operations[event.ordinal()] = event.isOperation() ? bytes(",", event.label(), ",") : POLL;
            labels[event.ordinal()] = bytes(",,", event.isOperation() ? "" : event.label(), ",");
        }
    }

    /** Makes a note of a fact about the service, such as its {@code class} or its {@code thread}. */
    public static String fact(String name, Object value) {
        return "service." + name + "=" + value;
    }

    /** Sends later rows to a file, and drops any that were not flushed. */
    public void writeTo(OutputStream next) {
        file = next;
        length = 0;
    }

    public void header() {
        put(HEADER);
    }

    /** Writes an event's row. The arguments are those of {@link EventSink#accept}. */
    @SuppressWarnings("EnumOrdinal")
    public void event(Event event, long time, long timer, long value, int task) throws IOException {
        startRow(time);
        put(operations[event.ordinal()]);
        if (event.namesTimer()) {
            putName(timer);
        }
        buffer[length++] = ',';
        if (event == Event.SCHEDULE || event == Event.RESCHEDULE) {
            put(value);
        }
        put(labels[event.ordinal()]);
        if (task != 0) {
            put(task);
        } else if (event == Event.WRAP) {
            putName(value);
        } else if (event == Event.PURGE) {
            put(value);
        }
        buffer[length++] = '\n';
    }

    /** Writes a fact or a warning for the reader. It is cut down to a short text that needs no quotes. */
    public void note(long time, String note) throws IOException {
        char[] text = note.substring(0, Math.min(note.length(), LONGEST_NOTE)).toCharArray();
        for (int i = 0; i < text.length; i++) {
            if (Character.isISOControl(text[i]) || ",;\"|".indexOf(text[i]) >= 0) {
                text[i] = '_';
            }
        }
        byte[] cells = bytes(",poll,,,", new String(text), ",,\n");
        startRow(time);
        put(cells);
    }

    /** Writes the last row. */
    public void end(long time) throws IOException {
        note(time, "end");
        flush();
    }

    public void flush() throws IOException {
        if (length > 0) {
            file.write(buffer, 0, length);
            file.flush();
            written += length;
            length = 0;
        }
    }

    /** Returns the size of all the rows so far. */
    public long size() {
        return written + length;
    }

    private void startRow(long time) throws IOException {
        if (length > BUFFER_BYTES - LONGEST_ROW) {
            flush();
        }
        put(time);
    }

    private void putName(long key) {
        buffer[length++] = 't';
        put(key);
    }

    private void put(byte[] text) {
        System.arraycopy(text, 0, buffer, length, text.length);
        length += text.length;
    }

    /** Writes the digits in place, since a string for each number would be garbage in the program's heap. */
    private void put(long number) {
        int end = length + 2 * LONGEST_NUMBER;
        int first = end;
        long rest = number;
        do {
            int pair = (int) Math.abs(rest % 100);
            rest /= 100;
            buffer[--first] = (byte) ('0' + pair % 10);
            buffer[--first] = (byte) ('0' + pair / 10);
        } while (rest != 0);
        if (buffer[first] == '0') {
            first++;
        }
        if (number < 0) {
            buffer[--first] = '-';
        }
        System.arraycopy(buffer, first, buffer, length, end - first);
        length += end - first;
    }

    private static byte[] bytes(String before, String text, String after) {
        return before.concat(text).concat(after).getBytes(UTF_8);
    }
}
