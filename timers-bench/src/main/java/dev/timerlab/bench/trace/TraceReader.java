package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.trace.TraceFormats.Format;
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

    private TraceReader(TraceText text, Rows rows) {
        this.text = text;
        this.rows = rows;
    }

    /**
     * Opens a file, lets a consumer take its rows, and closes it.
     *
     * @param format one of {@link TraceFormats#names}, or null to detect it
     * @param warnings receives a message for anything that was skipped, or read only approximately
     * @return what the consumer returns
     * @throws BadInputException if the file is not a valid trace with at least one timer event
     */
    public static <T> T read(
            Path file, @Nullable String format, Consumer<String> warnings, Function<Rows, T> consumer) {
        return read(file, file.toString(), format, warnings, consumer);
    }

    /** As {@link #read(Path, String, Consumer, Function)}, for the copy of a file that messages call by another name. */
    public static <T> T read(
            Path file, String name, @Nullable String format, Consumer<String> warnings, Function<Rows, T> consumer) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + ": this is a folder, not a trace file");
        }
        if (Files.notExists(file)) {
            throw new BadInputException(file + ": no such file");
        }
        // Files.newInputStream would fail on a pipe, because its available() asks for the position in the file.
        try (InputStream bytes =
                Files.isRegularFile(file) ? Files.newInputStream(file) : new FileInputStream(file.toFile())) {
            return read(name, bytes, format, warnings, consumer);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    static <T> T read(
            String name,
            InputStream bytes,
            @Nullable String format,
            Consumer<String> warnings,
            Function<Rows, T> consumer) {
        Format given = format == null ? null : TraceFormats.named(format);
        try (InputStream plain = Compression.open(name, bytes)) {
            TraceText text = new TraceText(name, plain, warnings);
            if (text.head().isEmpty()) {
                throw text.fileProblem(text.isTruncated() ? "the compressed data is truncated" : "the file is empty");
            }
            if (TraceText.isUndecodedUtf16(text.head())) {
                throw text.fileProblem(TraceText.UTF_16_PROBLEM);
            }
            try {
                return consume(text, given == null ? TraceFormats.detect(text) : given, consumer);
            } catch (OutOfMemoryError e) {
                throw text.problem("the timers up to here do not fit in Java's heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MB; raise it, as with JAVA_TOOL_OPTIONS=-Xmx8g, or " + TraceWindow.ADVICE);
            }
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** This is a method of its own so that the reader's memory is free again when the caller reports a full heap. */
    private static <T> T consume(TraceText text, Format format, Function<Rows, T> consumer) {
        try (FormatReader reader = format.reader().apply(text)) {
            return consumer.apply(new TraceReader(text, reader));
        }
    }

    private static BadInputException unreadable(String name, IOException failure) {
        return new BadInputException(name + ": " + Compression.describe(failure), failure);
    }

    @Override
    public TimerEvents events() {
        return rows instanceof RecordingReader ? rows.events() : Rows.super.events();
    }

    @Override
    public RecordingNotes notes() {
        return rows.notes().withCutOff(text.hasWarnedOfCut());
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
