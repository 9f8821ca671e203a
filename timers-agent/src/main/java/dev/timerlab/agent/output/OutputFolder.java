package dev.timerlab.agent.output;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The folder of a recording. */
public final class OutputFolder {
    private final Path path;

    /**
     * Whether {@link File} can name the folder in this locale. It is preferred, because the first file channel loads the
     * JDK's network library, which then ignores a {@code java.net.preferIPv4Stack} that the program sets in {@code main}.
     */
    private final boolean plain;

    /** Makes the folder if need be. */
    public OutputFolder(Path path) throws IOException {
        this.path = path;
        Files.createDirectories(Files.isDirectory(path) ? path.toRealPath() : path);
        plain = path.toString().indexOf('\uFFFD') < 0;
    }

    /** Makes an empty file, and returns false if the name is taken. */
    public boolean create(String name) throws IOException {
        if (plain) {
            return path.resolve(name).toFile().createNewFile();
        }
        try {
            Files.createFile(path.resolve(name));
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
    }

    public OutputStream append(String name) throws IOException {
        return plain
                ? new FileOutputStream(path.resolve(name).toFile(), true)
                : Files.newOutputStream(path.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    @Override
    public String toString() {
        return plain ? path.toString() : path.toUri().getPath();
    }
}
