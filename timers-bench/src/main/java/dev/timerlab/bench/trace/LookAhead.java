package dev.timerlab.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Delivers a file's records in order, and lets the reader search the coming ones, once, without losing them.
 *
 * <p>The file may be a pipe, so it cannot be read a second time, and the search may run to its end. The records that a
 * search passes are therefore saved: in memory while they are few, and otherwise in a temporary file.
 */
final class LookAhead implements AutoCloseable {
    /** The cells of a row that have not been interpreted yet, and the lines of the file that they span. */
    @SuppressWarnings(
            "ArrayRecordComponent") // The parser's own array saves a copy per row; records are never compared.
    record TextRecord(long firstLine, long lastLine, String[] cells) {}

    private static final int MEMORY_BYTES = 256 * 1024;
    /** A saved record starts with two line numbers and two counts. The lengths of its cells and their text follow. */
    private static final int FIXED_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

    private final TraceText text;
    private final Supplier<@Nullable TextRecord> source;

    private @Nullable TextRecord current;
    private boolean sourceEnded;
    private @Nullable FileChannel temporaryFile;
    private InputStream saved = InputStream.nullInputStream();
    private long savedCount;

    /** The source parses the next record of the text, and returns null at its end. */
    LookAhead(TraceText text, Supplier<@Nullable TextRecord> source) {
        this.text = text;
        this.source = source;
    }

    /** Returns the next record, or null at the end. Messages about the text then name that record's line. */
    @Nullable
    TextRecord next() {
        current = savedCount > 0 ? nextSaved() : nextFromSource();
        return current;
    }

    /** Tests the current record and then the later ones, until one passes or the file ends. */
    void search(Predicate<TextRecord> test) {
        TextRecord start = current;
        if (start == null || test.test(start)) {
            return;
        }
        ByteArrayOutputStream memory = new ByteArrayOutputStream();
        try {
            for (TextRecord later = nextFromSource(); later != null; later = nextFromSource()) {
                save(later, memory);
                if (memory.size() >= MEMORY_BYTES) {
                    memory.writeTo(Channels.newOutputStream(temporaryFile()));
                    memory.reset();
                }
                boolean partial = text.isTruncated() && text.isCutOff(later.lastLine());
                if (!partial && test.test(later)) {
                    break;
                }
            }
            InputStream onDisk = temporaryFile == null
                    ? InputStream.nullInputStream()
                    : Channels.newInputStream(temporaryFile.position(0));
            saved = new BufferedInputStream(
                    new SequenceInputStream(onDisk, new ByteArrayInputStream(memory.toByteArray())));
        } catch (IOException e) {
            throw temporaryFileFailed(e);
        }
        text.startRecord(start.firstLine());
    }

    @Override
    public void close() {
        try {
            if (temporaryFile != null) {
                temporaryFile.close();
            }
        } catch (IOException e) {
            throw temporaryFileFailed(e);
        }
    }

    private @Nullable TextRecord nextFromSource() {
        TextRecord next = sourceEnded ? null : source.get();
        sourceEnded = next == null;
        return next;
    }

    private void save(TextRecord later, ByteArrayOutputStream out) throws IOException {
        byte[] joined = String.join("", later.cells()).getBytes(UTF_8);
        ByteBuffer sizes = ByteBuffer.allocate(FIXED_BYTES + Integer.BYTES * later.cells().length)
                .putLong(later.firstLine())
                .putLong(later.lastLine())
                .putInt(later.cells().length)
                .putInt(joined.length);
        for (String cell : later.cells()) {
            sizes.putInt(cell.length());
        }
        out.write(sizes.array());
        out.write(joined);
        savedCount++;
    }

    private TextRecord nextSaved() {
        try {
            ByteBuffer fixed = ByteBuffer.wrap(saved.readNBytes(FIXED_BYTES));
            TextRecord next = new TextRecord(fixed.getLong(), fixed.getLong(), new String[fixed.getInt()]);
            ByteBuffer lengths = ByteBuffer.wrap(saved.readNBytes(Integer.BYTES * next.cells().length));
            String joined = new String(saved.readNBytes(fixed.getInt()), UTF_8);
            for (int i = 0, from = 0; i < next.cells().length; i++) {
                int to = from + lengths.getInt();
                next.cells()[i] = joined.substring(from, to);
                from = to;
            }
            savedCount--;
            text.startRecord(next.firstLine());
            return next;
        } catch (IOException e) {
            throw temporaryFileFailed(e);
        }
    }

    /** The operating system deletes a file that is opened this way, even if the process is killed. */
    private FileChannel temporaryFile() throws IOException {
        if (temporaryFile == null) {
            temporaryFile = FileChannel.open(Files.createTempFile("timerlab-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
        }
        return temporaryFile;
    }

    private BadInputException temporaryFileFailed(IOException failure) {
        return text.fileProblem("looking ahead for the decimal mark needs a temporary file in "
                + System.getProperty("java.io.tmpdir") + ", which failed: " + WholeFiles.reason(failure));
    }
}
