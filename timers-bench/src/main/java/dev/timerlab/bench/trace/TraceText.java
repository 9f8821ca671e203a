package dev.timerlab.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.bench.BadInputException;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A trace file's text, and the reader's place in it, for messages. Bytes that are not UTF-8 become U+FFFD.
 *
 * <p>A record is what a format must hold in memory at once: a line, or a CSV row with line breaks in its quotes.
 */
final class TraceText {
    static final int RECORD_LIMIT = 1_000_000;

    private static final int HEAD_CHARS = 64 * 1024;
    private static final int BUFFER_CHARS = 8 * 1024;
    private static final int EXCERPT_CHARS = 60;
    private static final char UNDECODABLE = '\uFFFD';
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final String name;
    private final Consumer<String> warnings;
    private final Meter meter;
    private final BufferedReader reader;
    private final String head;

    private long line;
    private boolean truncated;
    private boolean warnedOfCut;

    TraceText(String name, InputStream bytes, Consumer<String> warnings) throws IOException {
        this.name = name;
        this.warnings = warnings;
        meter = new Meter(new InputStreamReader(new UpToTruncation(bytes), UTF_8));
        reader = new BufferedReader(meter, BUFFER_CHARS);
        reader.mark(1);
        if (reader.read() != BYTE_ORDER_MARK) {
            reader.reset();
        }
        char[] start = new char[HEAD_CHARS];
        reader.mark(HEAD_CHARS + 1);
        int length = 0;
        for (int got = 0; got >= 0 && length < HEAD_CHARS; length += Math.max(got, 0)) {
            got = reader.read(start, length, HEAD_CHARS - length);
        }
        reader.reset();
        head = new String(start, 0, length);
    }

    String name() {
        return name;
    }

    /** The start of the text, enough to tell its format by. */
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
            return reader.readLine();
        } catch (IOException e) {
            throw unreadable(line, e);
        }
    }

    /** Hands what is left to a parser, whose caller must call {@link #startRecord} before each record. */
    Reader rest() {
        return reader;
    }

    void startRecord(long firstLine) {
        line = firstLine;
        meter.recordChars = 0;
    }

    /** Tells whether the current line is the last and has no line break, as when its writer was interrupted. */
    boolean isCutOff() {
        return isCutOff(line);
    }

    boolean isCutOff(long lineNumber) {
        return meter.ended && lineNumber > meter.lineBreaks;
    }

    /** Tells whether compressed data has stopped short. A line that is cut off is then not whole, even if it seems so. */
    boolean isTruncated() {
        return truncated;
    }

    void skipCutLine() {
        warnedOfCut = true;
        warn("the last line is cut off, and was skipped");
    }

    /** Warns that the file lacks its end, unless that has been said. */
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
            throw problem("timer " + quote(cell) + " is not UTF-8 text; save the file as UTF-8");
        }
        return cell;
    }

    BadInputException problem(String cause) {
        return new BadInputException(at(line) + cause);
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
        return "'" + excerpt.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?") + "'";
    }

    private String at(long lineNumber) {
        return name + ", line " + lineNumber + ": ";
    }

    private BadInputException unreadable(long lineNumber, IOException failure) {
        return new BadInputException(at(lineNumber) + Compression.describe(failure), failure);
    }

    /** Makes a truncation an ordinary end, below the decoder, which on an exception would drop the text it holds. */
    private final class UpToTruncation extends FilterInputStream {
        UpToTruncation(InputStream bytes) {
            super(bytes);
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

    /** Counts the text as it is buffered, so that no parser above it can gather a record without bound. */
    private final class Meter extends FilterReader {
        private long recordChars;
        private long lineBreaks;
        private char previous;
        private boolean ended;

        Meter(Reader source) {
            super(source);
        }

        @Override
        public int read(char[] buffer, int offset, int length) {
            if (recordChars > RECORD_LIMIT + 2 * BUFFER_CHARS) {
                throw problem(String.format(
                        Locale.ROOT,
                        "the line, or a quote that opens on it, runs past the limit of %,d characters",
                        RECORD_LIMIT));
            }
            int count;
            try {
                count = super.read(buffer, offset, Math.min(length, BUFFER_CHARS));
            } catch (IOException e) {
                throw unreadable(lineBreaks + 1, e);
            }
            ended = count < 0;
            for (int i = offset; i < offset + count; i++) {
                if (buffer[i] == '\r' || (buffer[i] == '\n' && previous != '\r')) {
                    lineBreaks++;
                }
                previous = buffer[i];
                recordChars++;
            }
            return count;
        }
    }
}
