package dev.timerlab.trace;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/**
 * The open file of a recording. It never replaces a file that has content, so that a service which restarts after a crash
 * does not destroy the recording of that crash.
 */
record RecordingFile(Path file, OutputStream bytes) {
    private static final int GZIP_BUFFER_BYTES = 64 * 1024;

    static RecordingFile open(Path wanted) throws IOException {
        // An empty file, a pipe or a device holds no earlier recording, so it is used as it is.
        if (Files.exists(wanted) && (!Files.isRegularFile(wanted) || Files.size(wanted) == 0)) {
            return open(wanted, StandardOpenOption.APPEND);
        }
        Path folder = wanted.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Path file = wanted;
        for (int number = 2; ; number++) {
            try {
                return open(file, StandardOpenOption.CREATE_NEW);
            } catch (FileAlreadyExistsException taken) {
                String name = String.valueOf(wanted.getFileName());
                file = wanted.resolveSibling(name.replaceFirst("(?i)(\\.\\w+)?(\\.gz)?$", "-" + number + "$0"));
            }
        }
    }

    private static RecordingFile open(Path file, StandardOpenOption mode) throws IOException {
        OutputStream bytes = Files.newOutputStream(file, mode);
        try {
            return new RecordingFile(
                    file, file.toString().toLowerCase(Locale.ROOT).endsWith(".gz") ? new Gzip(bytes) : bytes);
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    /** All that came before a flush can be read back, even if the stream is never finished. */
    private static final class Gzip extends GZIPOutputStream {
        Gzip(OutputStream bytes) throws IOException {
            super(bytes, GZIP_BUFFER_BYTES, true);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
