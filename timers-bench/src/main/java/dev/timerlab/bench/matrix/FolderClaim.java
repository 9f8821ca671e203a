package dev.timerlab.bench.matrix;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** The sole right to write a run's folder. With it, no other run, stored or under way, is written over. */
public final class FolderClaim implements AutoCloseable {
    private static final String LOCK = ".lock";

    private final RunFolder folder;
    private final Path lockFile;
    private final FileChannel lock;

    /** Makes the folder if need be, and refuses one that another run is writing. */
    public FolderClaim(RunFolder folder) {
        this.folder = folder;
        this.lockFile = folder.dir().resolve(LOCK);
        if (!Files.exists(lockFile)) {
            folder.writeAtomically(LOCK, "");
        }
        try {
            lock = FileChannel.open(lockFile, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new BadInputException("another timerlab is running in " + folder.dir());
            }
        } catch (IOException problem) {
            throw new BadInputException("cannot lock " + lockFile + " for writing", problem);
        }
    }

    /** Refuses a folder that has any of the files that a new run would write. */
    public void requireAbsent(List<String> names) {
        for (String name : names) {
            if (Files.exists(folder.dir().resolve(name))) {
                throw new BadInputException(folder.dir() + " already has " + name + "; choose another --out");
            }
        }
    }

    RunFolder folder() {
        return folder;
    }

    @Override
    public void close() {
        try (lock) {
            Files.deleteIfExists(lockFile);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }
}
