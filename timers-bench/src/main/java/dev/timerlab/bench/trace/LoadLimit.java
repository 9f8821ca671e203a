package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The most rows that a trace may have if it is to be loaded into memory, as it must be for timing. */
record LoadLimit(int rows) {
    static final LoadLimit DEFAULT = new LoadLimit(20_000_000);

    private static final int BUFFER_BYTES = 64 * 1024;

    /** Refuses a file with too many lines. Counting them is much faster than parsing them, and takes no memory. */
    void checkLines(Path file) {
        if (Files.isRegularFile(file) && hasMoreLines(file, (long) rows + CsvHeader.SEARCH_LINES)) {
            throw exceededBy(file.toString());
        }
    }

    BadInputException exceededBy(String name) {
        return new BadInputException(String.format(
                Locale.ROOT,
                "%s is too large to time: the limit is %,d rows or lines; %s",
                name,
                rows,
                TraceWindow.ADVICE));
    }

    private static boolean hasMoreLines(Path file, long limit) {
        long lines = 0;
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream packed = new FileInputStream(file.toFile());
                InputStream bytes = Compression.open(file.toString(), packed)) {
            for (int count = 0; count >= 0 && lines <= limit; count = bytes.read(buffer)) {
                for (int i = 0; i < count; i++) {
                    lines += buffer[i] == '\n' ? 1 : 0;
                }
            }
        } catch (IOException leftForTheReaderToExplain) {
            return false;
        }
        return lines > limit;
    }
}
