package dev.timerlab.bench.matrix;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.subject.Subjects;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;

/** The sole right to write a run's folder. It makes sure that no other run, stored or under way, is written over. */
final class FolderClaim implements AutoCloseable {
    private static final String LOCK = ".lock";
    private static final List<String> OUTPUTS =
            List.of("results.csv", "run.json", JmhJson.FILE, "workloads.json", "index.html", "report.md");

    private final RunFolder folder;
    private final Path lockFile;
    private final FileChannel lock;

    FolderClaim(RunFolder folder) {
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

    /** Returns the stored run that {@code wanted} goes on from, or else a run with nothing measured. */
    Run open(RunInfo wanted, boolean resume) {
        if (folder.holdsRun()) {
            if (!resume) {
                throw new BadInputException(
                        folder.dir() + " already holds a run; add --resume to go on with it, or choose another --out");
            }
            Run stored = folder.read();
            requireSame(stored.info(), wanted);
            return stored;
        }
        // A run that was killed during its very first write has left some of its files, with nothing measured in them.
        boolean stillborn = resume && JmhJson.existsEmpty(folder);
        for (String name : OUTPUTS) {
            if (!stillborn && Files.exists(folder.dir().resolve(name))) {
                throw new BadInputException(folder.dir() + " already has " + name + "; choose another --out");
            }
        }
        return new Run(
                wanted,
                wanted.plan().cells().stream().map(FolderClaim::unmeasured).toList(),
                List.of());
    }

    @Override
    public void close() {
        try (lock) {
            Files.deleteIfExists(lockFile);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    private void requireSame(RunInfo stored, RunInfo wanted) {
        String refusal = "cannot resume " + folder.dir() + ": ";
        if (!stored.build().equals(wanted.build())) {
            throw new BadInputException(refusal + "it was started by a different build of timerlab");
        }
        if (!stored.plan().equals(wanted.plan())) {
            throw new BadInputException(
                    refusal + "it has a different plan; give the options that started it, or only --out and --resume");
        }
        RunInfo.Machine then = stored.machine();
        if (!then.jdk().equals(wanted.machine().jdk())
                || !then.cpu().equals(wanted.machine().cpu())) {
            throw new BadInputException(refusal + "it was started with JDK " + then.jdk() + " on " + then.cpu());
        }
    }

    private static CellResult unmeasured(Cell cell) {
        int maxSize = Subjects.named(cell.queue()).maxSize();
        CellResult pending = CellResult.pending(cell);
        return cell.comparison().size() <= maxSize
                ? pending
                : pending.endedAs(Status.SKIPPED, String.format(Locale.ROOT, "meant for up to %,d timers", maxSize));
    }
}
