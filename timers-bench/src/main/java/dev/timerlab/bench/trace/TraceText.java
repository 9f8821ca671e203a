package dev.timerlab.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Terminal;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A trace file's text, and the reader's position in it, which messages name. The text is UTF-8 unless a byte-order mark
 * says otherwise, and bytes that cannot be decoded become U+FFFD.
 *
 * <p>A record is what a format must hold in memory at once: a line, or a CSV row with line breaks in its quotes.
 */
final class TraceText {
    static final int RECORD_LIMIT = 1_000_000;
    static final String UTF_16_PROBLEM = "this is UTF-16 text with no byte-order mark; save the file as UTF-8";

    private static final int HEAD_CHARS = 64 * 1024;
    private static final int BUFFER_CHARS = 8 * 1024;
    private static final int EXCERPT_CHARS = 60;
    private static final Pattern SPACED_BY_ZEROS = Pattern.compile("(?:[ -~]\\x00){8}");
    private static final char UNDECODABLE = '\uFFFD';

    private final String name;
    private final Consumer<String> warnings;
    private final CountingReader counter;
    private final BufferedReader reader;
    private final String head;

    private long line;
    private boolean truncated;
    private boolean warnedOfCut;

    TraceText(String name, InputStream bytes, Consumer<String> warnings) throws IOException {
        this.name = name;
        this.warnings = warnings;
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(new UpToTruncation(bytes))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        String charset = Objects.requireNonNullElse(marked.getBOMCharsetName(), UTF_8.name());
        counter = new CountingReader(new InputStreamReader(marked, charset));
        reader = new BufferedReader(counter, BUFFER_CHARS);
        char[] start = new char[HEAD_CHARS];
        reader.mark(HEAD_CHARS + 1);
        int length = 0;
        for (int got = 0; got >= 0 && length < HEAD_CHARS; length += Math.max(got, 0)) {
            got = reader.read(start, length, HEAD_CHARS - length);
        }
        reader.reset();
        head = new String(start, 0, length);
    }

    /** Tells whether text is UTF-16 that was decoded as UTF-8, which puts a zero character beside each letter. */
    static boolean isUndecodedUtf16(String piece) {
        return piece.indexOf('\0') >= 0 && SPACED_BY_ZEROS.matcher(piece).find();
    }

    String name() {
        return name;
    }

    /** The start of the text, from which its format is detected. */
    String head() {
        return head;
    }

    /** The physical line on which the current record starts, counted from 1. */
    long line() {
        return line;
    }

    /** Reads a line as the next record; null at the end. */
    @Nullable
    String nextLine() {
        startRecord(line + 1);
        try {
            reader.mark(2 * RECORD_LIMIT);
            return reader.readLine();
        } catch (IOException e) {
            throw unreadable(line, e);
        }
    }

    /** Hands the last line and the rest to a parser, whose caller must call {@link #startRecord} before each record. */
    Reader fromLastLine() throws IOException {
        reader.reset();
        return reader;
    }

    void startRecord(long firstLine) {
        line = firstLine;
        counter.recordChars = 0;
    }

    /** Tells whether the current line is the last and has no line break, as when its writer was interrupted. */
    boolean isCutOff() {
        return isCutOff(line);
    }

    boolean isCutOff(long lineNumber) {
        return counter.ended && lineNumber > counter.lineBreaks;
    }

    /** Tells whether compressed data has ended early. A last line with no line break is then known to be incomplete. */
    boolean isTruncated() {
        return truncated;
    }

    boolean hasWarnedOfCut() {
        return warnedOfCut;
    }

    void skipCutLine() {
        warnedOfCut = true;
        warn("the last line is cut off, and was skipped");
    }

    /** Warns that the end of the file is missing, unless a warning has said so already. */
    void warnOfCut(String cause) {
        if (!warnedOfCut) {
            warnedOfCut = true;
            warnOfFile(cause + "; it was read up to its last whole row");
        }
    }

    /** Refuses a name that is empty, or that has lost bytes which might have told it from another. */
    String timerName(String cell) {
        if (cell.isEmpty()) {
            throw problem("timer is missing");
        }
        if (cell.indexOf(UNDECODABLE) >= 0) {
            throw cellProblem("timer", cell, "is not UTF-8 text; save the file as UTF-8");
        }
        return cell;
    }

    BadInputException problem(String cause) {
        return new BadInputException(at(line) + cause);
    }

    BadInputException cellProblem(String column, String cell, String cause) {
        return problem(column + " " + quote(cell) + " " + cause);
    }

    BadInputException recordTooLong() {
        return problem(String.format(
                Locale.ROOT,
                "the line, or a quote that opens on it, runs past the limit of %,d characters",
                RECORD_LIMIT));
    }

    BadInputException fileProblem(String cause) {
        return new BadInputException(name + ": " + cause);
    }

    void warn(String cause) {
        warnings.accept(at(line) + cause);
    }

    void warnOfFile(String cause) {
        warnings.accept(name + ": " + cause);
    }

    /** Quotes a piece of a file for a message: short, on one line, and with nothing that a terminal would act on. */
    static String quote(String piece) {
        return quote(piece, EXCERPT_CHARS);
    }

    static String quote(String piece, int maxChars) {
        String excerpt = piece.length() > maxChars ? piece.substring(0, maxChars) + "..." : piece;
        return "'" + Terminal.markInvisible(excerpt) + "'";
    }

    private String at(long lineNumber) {
        return name + ", line " + lineNumber + ": ";
    }

    private BadInputException unreadable(long lineNumber, IOException failure) {
        return new BadInputException(at(lineNumber) + Compression.describe(failure), failure);
    }

    /**
     * Turns the early end of compressed data into an ordinary end of file. This must happen before decoding, because an
     * exception would make the decoder drop the text that it has buffered.
     */
    private final class UpToTruncation extends FilterInputStream {
        UpToTruncation(InputStream bytes) {
            super(bytes);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            try {
                return truncated ? -1 : in.read(buffer, offset, length);
            } catch (IOException e) {
                truncated = Compression.isTruncation(e);
                if (!truncated) {
                    throw e;
                }
                return -1;
            }
        }
    }

    /**
     * Counts line breaks, and the characters of the current record. It refuses a record that is too long while the record
     * is still being read, so a quote that is never closed cannot fill the heap.
     */
    private final class CountingReader extends FilterReader {
        private long recordChars;
        private long lineBreaks;
        private char previous;
        private boolean ended;

        CountingReader(Reader source) {
            super(source);
        }

        @Override
        public int read(char[] buffer, int offset, int length) {
            if (recordChars > RECORD_LIMIT + 2 * BUFFER_CHARS) {
                throw recordTooLong();
            }
            int count;
            try {
                count = super.read(buffer, offset, Math.min(length, BUFFER_CHARS));
            } catch (IOException e) {
                throw unreadable(lineBreaks + 1, e);
            }
            ended = count < 0;
            char before = previous;
            for (int i = offset; i < offset + count; before = buffer[i++]) {
                if (buffer[i] <= '\r' && (buffer[i] == '\r' || (buffer[i] == '\n' && before != '\r'))) {
                    lineBreaks++;
                }
            }
            previous = before;
            recordChars += Math.max(0, count);
            return count;
        }
    }
}
