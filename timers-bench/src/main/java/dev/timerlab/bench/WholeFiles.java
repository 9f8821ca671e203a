package dev.timerlab.bench;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Reads and replaces whole files. Every failure is a {@link BadInputException} that names the file. */
public final class WholeFiles {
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
        Path draft = file.resolveSibling("." + file.getFileName() + ".tmp");
        try {
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(draft, content);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException problem) {
            throw new BadInputException("cannot write " + file + ": " + reason(problem), problem);
        }
    }

    private static String reason(IOException problem) {
        if (problem instanceof CharacterCodingException) {
            return "it is not UTF-8 text";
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
