package dev.timerlab.trace;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The text of a recording: a trace CSV with a fifth column for notes. That column tells a reader that the last row must
 * have the note {@code end}, so that it knows a file that was cut off at any byte.
 */
final class TraceFile implements Closeable {
    /** The next row would pass the limit. There is still room to end the file. */
    static final class Full extends IOException {
        private static final long serialVersionUID = 1L;
    }

    static final long MIN_BYTES = 4096;

    private static final String HEADER = "time_ns,op,timer,deadline_ns,timerlab_note\n";
    private static final int BUFFER_CHARS = 64 * 1024;
    /** Enough for the longest row, and for the two rows that end the file. */
    private static final int RESERVED_BYTES = 512;

    private final OutputStream bytes;
    private final StringBuilder text = new StringBuilder(HEADER);
    private final Set<String> notes = new HashSet<>();

    private long room;
    private long time;

    TraceFile(OutputStream bytes, long maxBytes) throws IOException {
        this.bytes = bytes;
        room = maxBytes - RESERVED_BYTES;
        try {
            flush();
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    /** The time of the last row. */
    long time() {
        return time;
    }

    void schedule(long time, long timer, long deadline) throws IOException {
        startRow(time)
                .append(",schedule,t")
                .append(timer)
                .append(',')
                .append(deadline)
                .append(",\n");
    }

    void reschedule(long time, long timer, long deadline) throws IOException {
        startRow(time)
                .append(",reschedule,t")
                .append(timer)
                .append(',')
                .append(deadline)
                .append(",\n");
    }

    void cancel(long time, long timer) throws IOException {
        startRow(time).append(",cancel,t").append(timer).append(",,\n");
    }

    void poll(long time) throws IOException {
        startRow(time).append(",poll,,,\n");
    }

    /** Writes a warning for whoever reads the file, unless it is there already. It must not contain a comma. */
    void noteOnce(long time, String note) throws IOException {
        if (notes.add(note)) {
            startRow(time).append(",poll,,,").append(note).append('\n');
        }
    }

    void end(@Nullable String problem) throws IOException {
        if (problem != null) {
            text.append(time).append(",poll,,,").append(problem).append('\n');
        }
        text.append(time).append(",poll,,,end\n");
        flush();
    }

    void flush() throws IOException {
        if (!text.isEmpty()) {
            bytes.write(text.toString().getBytes(US_ASCII));
            bytes.flush();
            room -= text.length();
            text.setLength(0);
            text.trimToSize();
        }
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    private StringBuilder startRow(long rowTime) throws IOException {
        if (text.length() > room) {
            throw new Full();
        }
        if (text.length() >= BUFFER_CHARS) {
            flush();
        }
        time = rowTime;
        return text.append(rowTime);
    }
}
