package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Streams a trace file, plain or compressed. It makes a single pass, so a pipe will do. */
public final class TraceReader implements Rows {
    private final TraceText text;
    private final Rows rows;

    private boolean sawTimer;

    private TraceReader(TraceText text, TraceFormat format) {
        this.text = text;
        rows = format.reader().apply(text);
    }

    /**
     * Opens a file, lets a consumer take its rows, and closes it.
     *
     * @param format one of {@link TraceFormats#names}, or null to tell it from the file
     * @param warnings told of whatever was read only approximately
     * @return what the consumer returns
     * @throws BadInputException if the file is not a sound trace with at least one timer event
     */
    public static <T> T read(
            Path file, @Nullable String format, Consumer<String> warnings, Function<Rows, T> consumer) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + ": this is a folder, not a trace file");
        }
        if (Files.notExists(file)) {
            throw new BadInputException(file + ": no such file");
        }
        // Unlike a channel's stream, this one can tell how much of a pipe is available.
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            return read(file.toString(), bytes, format, warnings, consumer);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot read: " + e.getMessage(), e);
        }
    }

    static <T> T read(
            String name,
            InputStream bytes,
            @Nullable String format,
            Consumer<String> warnings,
            Function<Rows, T> consumer)
            throws IOException {
        TraceFormat given = format == null ? null : TraceFormats.named(format);
        try (InputStream plain = Compression.open(name, bytes)) {
            TraceText text = new TraceText(name, plain, warnings);
            if (text.head().isEmpty()) {
                throw text.fileProblem(text.isTruncated() ? "the compressed data is truncated" : "the file is empty");
            }
            try {
                return consumer.apply(new TraceReader(text, given == null ? TraceFormats.detect(text) : given));
            } catch (OutOfMemoryError e) {
                throw text.problem("the timers up to here do not fit in Java's heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MB; raise it, as with JAVA_TOOL_OPTIONS=-Xmx8g, or " + TraceWindow.ADVICE);
            }
        }
    }

    @Override
    public @Nullable Row next() {
        Row row = rows.next();
        if (row != null) {
            sawTimer |= row.op() != Op.POLL;
            return row;
        }
        if (text.isTruncated()) {
            text.warnOfCut("the compressed data is cut off");
        }
        if (!sawTimer) {
            throw text.fileProblem("there are no timer events");
        }
        return null;
    }
}
