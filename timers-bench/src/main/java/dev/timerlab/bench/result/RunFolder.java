package dev.timerlab.bench.result;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A run on disk: the names of its files, its lock, and the rules for what may be written there. Each file is replaced
 * atomically, {@code run.json} first and the results last. So a folder holds a run from the moment that its results exist,
 * and the run can be read whenever the writer is killed. Every failure is a {@link BadInputException}.
 */
public record RunFolder(Path dir) {
    public static final String HTML = "index.html";
    public static final String MARKDOWN = "report.md";
    public static final String ADVICE = "advice.txt";

    private static final String INFO = "run.json";
    private static final String WORKLOADS = "workloads.json";
    private static final String PROFILES = "profiles.json";
    private static final String FORKS = "forks.csv";
    private static final String JMH = "jmh.json";
    private static final String LOCK = ".lock";

    public boolean holdsRun() {
        return Stream.of(RunKind.values()).anyMatch(this::holds);
    }

    public boolean holds(RunKind kind) {
        return has(kind.resultsFile());
    }

    public Run read() {
        if (!Files.isDirectory(dir)) {
            throw new BadInputException(
                    dir + (Files.exists(dir) ? " is a file, not a run's folder" : " does not exist"));
        }
        if (holds(RunKind.DROP_IN)) {
            throw new BadInputException(
                    dir + " holds a race of drop-ins that 'timerlab advise' ran, which has no report of its own."
                            + " Its findings are in " + ADVICE + " in the folder above, and its figures in "
                            + RunKind.DROP_IN.resultsFile());
        }
        RunInfo info = RunJson.read(existing(INFO));
        Path results = existing(info.kind().resultsFile());
        if (info.kind() == RunKind.LATENCY) {
            return new Run(info, LatencyCsv.read(results, info), List.of());
        }
        List<CellResult> cells = ResultsCsv.read(results, info.plan());
        Path file = existing(WORKLOADS);
        List<WorkloadProfile> profiles = List.of(Json.bind(file, Json.read(file), WorkloadProfile[].class));
        new RunLimits(file).check(profiles, info.plan());
        if (has(FORKS)) {
            cells = ForksCsv.addTo(cells, dir.resolve(FORKS));
        }
        return new Run(info, has(PROFILES) ? ProfilesJson.addTo(cells, dir.resolve(PROFILES)) : cells, profiles);
    }

    /** Empty if the folder has no {@code jmh.json}, which {@link #read} does not need. */
    public JmhResults readJmh() {
        return JmhResults.read(dir.resolve(JMH));
    }

    public void write(Run run, JmhResults jmh) {
        RunKind kind = run.info().kind();
        write(INFO, Json.write(run.info()));
        if (kind == RunKind.MATRIX) {
            write(WORKLOADS, Json.write(run.profiles()));
            ProfilesJson.write(run).ifPresent(json -> write(PROFILES, json));
            write(JMH, jmh.json());
            write(FORKS, ForksCsv.write(run));
        }
        write(kind.resultsFile(), kind == RunKind.MATRIX ? ResultsCsv.write(run) : LatencyCsv.write(run));
    }

    /** Replaces a file with UTF-8 text, making its folder if need be. */
    public void write(String fileName, String text) {
        WholeFiles.write(dir.resolve(fileName), text);
    }

    /** Where a cell's Flight Recorder file is, if it has one. */
    public Path recording(Cell cell) {
        return dir.resolve(CpuProfile.fileOf(cell));
    }

    /** Does some work as the folder's only writer. It makes the folder if need be, and refuses one that is being written. */
    public <T> T whileLocked(Supplier<T> work) {
        Path file = dir.resolve(LOCK);
        if (!has(LOCK)) {
            write(LOCK, "");
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            if (channel.tryLock() == null) {
                throw new BadInputException("another timerlab is running in " + dir);
            }
            try {
                return work.get();
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException problem) {
            throw new BadInputException("cannot lock " + file + " for writing", problem);
        }
    }

    /**
     * Refuses a folder without a run if this run or its report would replace a file in it. What an earlier attempt at the
     * same run left, when it was killed during its first write, is not in the way.
     */
    public void requireRoomFor(RunInfo run) {
        requireAbsent(RunKind.MATRIX.resultsFile(), RunKind.LATENCY.resultsFile(), ADVICE);
        if (!holdsStartOf(run)) {
            requireAbsent(INFO, WORKLOADS, PROFILES, JMH, FORKS);
        }
        requireNoPage();
    }

    /** Refuses a folder in which a report would replace a page. */
    public void requireNoPage() {
        requireAbsent(HTML, MARKDOWN);
    }

    /** Whether another path leads to this folder. */
    public boolean isAt(Path other) {
        try {
            return Files.exists(dir) && Files.exists(other) && Files.isSameFile(dir, other);
        } catch (IOException problem) {
            throw new BadInputException("cannot read " + dir + " or " + other, problem);
        }
    }

    /** Whether the folder has a run's description, and a run's results beside it. */
    public boolean describesRun() {
        return holdsRun() && has(INFO);
    }

    private boolean holdsStartOf(RunInfo run) {
        try {
            RunInfo stored = RunJson.read(dir.resolve(INFO));
            return stored.equals(run)
                    || (stored.plan().equals(run.plan()) && readJmh().isEmpty());
        } catch (BadInputException absentOrNotOurs) {
            return false;
        }
    }

    private void requireAbsent(String... fileNames) {
        for (String name : fileNames) {
            if (has(name)) {
                throw new BadInputException(dir + " already has " + name + "; choose another folder for --out");
            }
        }
    }

    private boolean has(String fileName) {
        return Files.exists(dir.resolve(fileName));
    }

    private Path existing(String fileName) {
        if (!has(fileName)) {
            throw new BadInputException(dir + " does not hold a run: it has no " + fileName);
        }
        return dir.resolve(fileName);
    }
}
