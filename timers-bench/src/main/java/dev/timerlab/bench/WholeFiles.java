package dev.timerlab.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Reads and replaces whole files. Every failure is a {@link BadInputException} that names the file. */
public final class WholeFiles {
    /** Writes a file's bytes. It may close the stream. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final long MOST_BYTES = 64 << 20;

    private WholeFiles() {}

    /** Reads UTF-8 text of up to 64 MiB. */
    public static String read(Path file) {
        try {
            if (Files.size(file) > MOST_BYTES || !Files.isRegularFile(file)) {
                throw new BadInputException("cannot read " + file + ": it is not a plain file of at most 64 MiB");
            }
            String text = Files.readString(file);
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (IOException problem) {
            throw new BadInputException("cannot read " + file + ": " + reason(problem), problem);
        }
    }

    /** Replaces a file atomically with UTF-8 text, making its folder if need be. */
    public static void write(Path file, String text) {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Replaces a file atomically, making its folder if need be. */
    public static void write(Path file, byte[] content) {
        write(file, out -> out.write(content));
    }

    /**
     * Replaces a file atomically, making its folder if need be. The content goes to a temporary file in the same folder,
     * which is renamed once it is safely on disk. If anything fails, or the user interrupts the program, the temporary
     * file is deleted and the old file is left as it was.
     */
    public static void write(Path file, Content content) {
        Path draft = file.toAbsolutePath().resolveSibling(".timerlab-" + UUID.randomUUID() + ".tmp");
        try {
            Path folder = draft.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            draft.toFile().deleteOnExit();
            try {
                try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
                    content.writeTo(out);
                }
                try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                    written.force(true);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException problem) {
            throw cannotWrite(file, problem);
        }
    }

    public static BadInputException cannotWrite(Path file, IOException problem) {
        return new BadInputException("cannot write " + file + ": " + reason(problem), problem);
    }

    /** Says in plain words why an operation on a file failed. */
    public static String reason(IOException problem) {
        if (problem instanceof CharacterCodingException) {
            return "it is not UTF-8 text; if it was saved as UTF-16 or in another encoding, save it as UTF-8";
        }
        if (problem instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (problem instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " is not a folder";
        }
        if (problem instanceof FileSystemException failure) {
            return failure.getReason() == null ? "no such file or folder" : failure.getReason();
        }
        return String.valueOf(problem.getMessage());
    }
}
