package dev.timerlab.bench.trace;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.timerlab.bench.BadInputException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** How a trace file is compressed. A reader detects it from the first bytes, and a writer from the file's name. */
enum Compression {
    GZIP(".gz", "1f8b.*"),
    /** A file may open with a skippable frame, as those of pzstd do. */
    ZSTD(".zst", "28b52ffd|5.2a4d18"),
    NONE("", ".*");

    private static final int MAGIC_BYTES = 4;
    private static final int BUFFER_BYTES = 64 * 1024;
    /** What {@code zstd --long=31} needs. Only the window that a file asks for is allocated, outside the heap. */
    private static final int MAX_WINDOW_LOG = 31;

    /** The first bytes of other compressed files, which would otherwise be read as text with no timers in it. */
    private static final Map<String, String> UNSUPPORTED =
            Map.of("425a68", "bzip2", "fd377a58", "xz", "504b0304", "zip (as an .xlsx workbook is)", "04224d18", "lz4");

    private final String extension;
    private final Pattern magicInHex;

    Compression(String extension, String magicInHex) {
        this.extension = extension;
        this.magicInHex = Pattern.compile(magicInHex);
    }

    static Compression ofName(String name) {
        return first(kind -> name.toLowerCase(Locale.ROOT).endsWith(kind.extension));
    }

    /** Returns the name in lower case, without {@code .gz} or {@code .zst}. */
    static String plainName(String name) {
        return name.substring(0, name.length() - ofName(name).extension.length())
                .toLowerCase(Locale.ROOT);
    }

    /** Decompresses a file's bytes, if they are compressed. */
    static InputStream open(String name, InputStream file) throws IOException {
        BufferedInputStream bytes = new BufferedInputStream(file, BUFFER_BYTES);
        bytes.mark(MAGIC_BYTES);
        String magic = HexFormat.of().formatHex(bytes.readNBytes(MAGIC_BYTES));
        bytes.reset();
        UNSUPPORTED.forEach((start, kind) -> {
            if (magic.startsWith(start)) {
                throw new BadInputException(
                        name + ": the file is compressed with " + kind + "; a trace must be plain text, gzip or zstd");
            }
        });
        Compression found = first(kind -> kind.magicInHex.matcher(magic).matches());
        Compression named = ofName(name);
        if (found == NONE && named != NONE && !magic.isEmpty()) {
            throw new BadInputException(name + ": the name ends in " + named.extension + ", but the content is not "
                    + named.name().toLowerCase(Locale.ROOT));
        }
        try {
            return switch (found) {
                case GZIP -> new GzipMembers(bytes);
                case ZSTD -> new ZstdInputStreamNoFinalizer(bytes).setLongMax(MAX_WINDOW_LOG);
                case NONE -> bytes;
            };
        } catch (LinkageError e) {
            throw new BadInputException(name + ": zstd's native code does not load here; unpack it with 'zstd -d'", e);
        }
    }

    /** Whether a failure to read means only that compressed data stops before its end. */
    static boolean isTruncation(IOException failure) {
        return failure instanceof EOFException
                || (failure instanceof ZstdIOException && "Truncated source".equals(failure.getMessage()));
    }

    static String describe(IOException failure) {
        boolean damaged = failure instanceof ZipException || failure instanceof ZstdIOException;
        return (damaged ? "the compressed data is damaged: " : "cannot read: ") + failure.getMessage();
    }

    OutputStream compress(OutputStream bytes) throws IOException {
        return switch (this) {
            case GZIP -> new QuickGzip(bytes);
            case ZSTD -> new ZstdOutputStreamNoFinalizer(bytes).setChecksum(true);
            case NONE -> bytes;
        };
    }

    private static Compression first(Predicate<Compression> test) {
        return Stream.of(values()).filter(test).findFirst().orElseThrow();
    }

    /** On a trace, this level is over twice as fast as the default, for a file that is 3% larger. */
    private static final class QuickGzip extends GZIPOutputStream {
        private static final int LEVEL = 4;

        QuickGzip(OutputStream bytes) throws IOException {
            super(bytes, BUFFER_BYTES);
            def.setLevel(LEVEL);
        }
    }
}
