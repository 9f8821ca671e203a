package dev.timerlab.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.bench.BadInputException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Streams rows into a trace CSV, packed as its name says. The file appears whole or not at all. */
public final class TraceWriter {
    private static final String HEADER = CsvHeader.EXAMPLE + "\n";
    private static final int BUFFER_CHARS = 64 * 1024;

    private TraceWriter() {}

    /**
     * Refuses an output whose replacement would lose something: the input, anything but a plain file, and unless forced
     * a file that is neither empty nor a trace in this writer's form.
     */
    public static void checkOutput(Path input, Path output, boolean force) {
        try {
            if (!Files.exists(output)) {
                return;
            }
            if (Files.exists(input) && Files.isSameFile(input, output)) {
                throw new BadInputException(output + " is the input; give another file to --out");
            }
            if (!Files.isRegularFile(output)) {
                throw new BadInputException(output + " is a folder, pipe or device; give a file to --out");
            }
            if (!force && Files.size(output) > 0 && !startsWithHeader(output)) {
                throw new BadInputException(output + " exists and is not a converted trace; --force replaces it");
            }
        } catch (IOException e) {
            throw cannotWrite(output, e);
        }
    }

    /**
     * Writes or replaces a file, making its folder if need be.
     *
     * @return the number of rows
     * @throws BadInputException if the rows are broken or hold no timer, or the file cannot be written
     */
    public static long write(Rows rows, Path output) {
        try {
            Path file = Files.exists(output) ? output.toRealPath() : output.toAbsolutePath();
            Path draft = file.resolveSibling(".timerlab-" + UUID.randomUUID() + ".tmp");
            Path folder = draft.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            draft.toFile().deleteOnExit();
            try {
                long count = writeDraft(rows, draft, Compression.ofName(output.toString()));
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                return count;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw cannotWrite(output, e);
        } catch (UnsatisfiedLinkError e) {
            throw new BadInputException("cannot write " + output + ": zstd's native code does not load here", e);
        }
    }

    private static long writeDraft(Rows rows, Path draft, Compression compression) throws IOException {
        long count = 0;
        boolean sawTimer = false;
        try (OutputStream file = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
                OutputStream bytes = compression.pack(file)) {
            StringBuilder text = new StringBuilder(HEADER);
            for (Row row = rows.next(); row != null; row = rows.next()) {
                append(row, text);
                count++;
                sawTimer |= row.op() != Op.POLL;
                if (text.length() >= BUFFER_CHARS) {
                    bytes.write(text.toString().getBytes(UTF_8));
                    text.setLength(0);
                }
            }
            bytes.write(text.toString().getBytes(UTF_8));
        }
        if (!sawTimer) {
            throw new BadInputException("that part of the trace has no timers, so nothing was written");
        }
        try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        return count;
    }

    private static void append(Row row, StringBuilder text) {
        text.append(row.time());
        switch (row.op()) {
            case SCHEDULE, RESCHEDULE ->
                text.append(row.op() == Op.SCHEDULE ? ",schedule," : ",reschedule,")
                        .append(TimerCells.cell(row.timer()))
                        .append(',')
                        .append(row.deadline());
            case CANCEL ->
                text.append(",cancel,").append(TimerCells.cell(row.timer())).append(',');
            case POLL -> text.append(",poll,,");
        }
        text.append('\n');
    }

    private static boolean startsWithHeader(Path output) {
        try (InputStream file = new FileInputStream(output.toFile());
                InputStream bytes = Compression.open(output.toString(), file)) {
            return new String(bytes.readNBytes(HEADER.length()), UTF_8).equals(HEADER);
        } catch (IOException | BadInputException unreadable) {
            return false;
        }
    }

    private static BadInputException cannotWrite(Path output, IOException failure) {
        String reason = failure instanceof AccessDeniedException
                ? "permission denied"
                : failure.getMessage() + (failure instanceof FileAlreadyExistsException ? " is not a folder" : "");
        return new BadInputException("cannot write " + output + ": " + reason, failure);
    }
}
