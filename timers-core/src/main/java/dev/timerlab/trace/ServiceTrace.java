package dev.timerlab.trace;

import dev.timerlab.trace.EventBuffer.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Writes the trace of one timer service from events that an adapter, such as the agent, has gathered by its own means. The
 * rows are those of a {@link TraceRecorder}, so a replay fires just the timers that the program fired.
 *
 * <p>It is not thread-safe, and it writes on the caller's thread. It keeps no file open between calls. Times are
 * nanoseconds and must not decrease. The caller numbers the timers, and moves or ends only those that are pending.
 */
public final class ServiceTrace {
    private final Path file;
    private final TraceFile text;
    private final EventTranslator translator;

    private long bytes;

    /**
     * Creates the file and its folder.
     *
     * @param wanted the file's name. As with {@link TraceRecorder#to}, a file that has content is never replaced
     * @throws IOException if the file cannot be written
     */
    public ServiceTrace(Path wanted) throws IOException {
        RecordingFile claimed = RecordingFile.open(wanted);
        claimed.bytes().close();
        file = claimed.file();
        text = new TraceFile(new Appender(), Long.MAX_VALUE);
        translator = new EventTranslator(text);
    }

    /** Notes a fact about the service, such as its {@code class} or its {@code thread}. */
    public void describe(String name, Object value) throws IOException {
        translator.describe(name, value);
    }

    /** Records that a timer was set. */
    public void scheduled(long time, long timer, long deadline) throws IOException {
        translator.handle(Kind.SCHEDULED, time, timer, deadline);
    }

    /** Records that a timer was moved. */
    public void rescheduled(long time, long timer, long deadline) throws IOException {
        translator.handle(Kind.RESCHEDULED, time, timer, deadline);
    }

    /** Records that a timer was cancelled or dropped. */
    public void cancelled(long time, long timer) throws IOException {
        translator.handle(Kind.CANCELLED, time, timer, 0);
    }

    /** Records that a timer fired. */
    public void fired(long time, long timer) throws IOException {
        translator.handle(Kind.FIRED, time, timer, 0);
    }

    /** Records that the service dropped all its pending timers. */
    public void cleared(long time) throws IOException {
        translator.handle(Kind.CLEARED, time, 0, 0);
    }

    /** Writes the rows that are buffered, and gives the buffer's memory back. */
    public void flush() throws IOException {
        translator.catchUp();
        text.flush();
    }

    /** Completes the file. A problem is a warning for whoever reads it, and must not contain a comma. */
    public void end(@Nullable String problem) throws IOException {
        translator.finish();
        text.end(problem);
    }

    /** Returns the file, which has a number added to its name if the wanted one was taken. */
    public Path file() {
        return file;
    }

    /** Returns how many bytes have been written. */
    public long bytes() {
        return bytes;
    }

    /** Opens the file for each write, so that a thousand services take none of the program's file descriptors. */
    private final class Appender extends OutputStream {
        @Override
        public void write(int single) throws IOException {
            write(new byte[] {(byte) single});
        }

        @Override
        public void write(byte[] block, int from, int length) throws IOException {
            try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
                out.write(block, from, length);
            }
            bytes += length;
        }
    }
}
