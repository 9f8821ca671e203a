package dev.timerlab.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Streams rows into a trace CSV, compressed if the file's name ends in .gz or .zst. The file appears whole or not at all. */
public final class TraceWriter {
    private static final String HEADER = CsvHeader.EXAMPLE + "\n";
    private static final int BUFFER_CHARS = 64 * 1024;

    private final Rows rows;
    private final Compression compression;

    private long count;

    private TraceWriter(Rows rows, Compression compression) {
        this.rows = rows;
        this.compression = compression;
    }

    /**
     * Refuses to replace the input, or anything that is not a regular file. Unless {@code force} is set, it also refuses a
     * file that has content and does not start with this writer's header.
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
            throw WholeFiles.cannotWrite(output, e);
        }
    }

    /**
     * Writes or replaces a file, making its folder if need be.
     *
     * @return the number of rows
     * @throws BadInputException if the rows are broken or hold no timer, or the file cannot be written
     */
    public static long write(Rows rows, Path output) {
        TraceWriter writer = new TraceWriter(rows, Compression.ofName(output.toString()));
        try {
            WholeFiles.write(
                    Files.exists(output) && Files.isSymbolicLink(output) ? output.toRealPath() : output,
                    writer::writeTo);
        } catch (IOException e) {
            throw WholeFiles.cannotWrite(output, e);
        } catch (UnsatisfiedLinkError e) {
            throw new BadInputException("cannot write " + output + ": zstd's native code does not load here", e);
        }
        return writer.count;
    }

    private void writeTo(OutputStream file) throws IOException {
        boolean sawTimer = false;
        try (OutputStream bytes = compression.compress(file)) {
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
}
