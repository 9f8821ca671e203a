package dev.timerlab.bench.result;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * A run on disk. Each file is replaced atomically, and {@code results.csv} last: a folder holds a run from the moment
 * that file exists, and the run can be read whenever the writer is killed. Every failure is a {@link BadInputException}.
 */
public record RunFolder(Path dir) {
    private static final String INFO = "run.json";
    private static final String PROFILES = "workloads.json";
    private static final String RESULTS = "results.csv";

    public boolean holdsRun() {
        return Files.exists(dir.resolve(RESULTS));
    }

    public void write(Run run) {
        writeAtomically(INFO, Json.write(run.info()));
        writeAtomically(PROFILES, Json.write(run.profiles()));
        writeAtomically(RESULTS, Column.csv(run.cells()));
    }

    public Run read() {
        if (!Files.isDirectory(dir)) {
            throw new BadInputException(
                    dir + (Files.exists(dir) ? " is a file, not a run's folder" : " does not exist"));
        }
        Json.requireFormat(dir.resolve(INFO), Json.tree(dir.resolve(INFO), readText(INFO)), RunInfo.FORMAT_VERSION);
        RunInfo info = readJson(INFO, RunInfo.class);
        new Limits(dir.resolve(INFO)).check(info);
        List<CellResult> cells = new ResultsReader(dir.resolve(RESULTS), info.plan()).read(readText(RESULTS));
        List<WorkloadProfile> profiles = List.of(readJson(PROFILES, WorkloadProfile[].class));
        new Limits(dir.resolve(PROFILES)).check(profiles, info.plan());
        return new Run(info, cells, profiles);
    }

    /** Refuses a damaged {@code jmh.json}, which {@link #read} has no need of. */
    public void checkJmhJson() {
        JmhEntries.read(this, Set.of());
    }

    /** Whether another path leads to this folder. */
    public boolean isAt(Path other) {
        try {
            return Files.exists(dir) && Files.exists(other) && Files.isSameFile(dir, other);
        } catch (IOException problem) {
            throw new BadInputException("cannot read " + dir + " or " + other, problem);
        }
    }

    /** Refuses a folder that holds no run, yet has a file that a run would replace. */
    void requireNoStrayFiles() {
        for (String name : List.of(INFO, PROFILES, JmhEntries.FILE)) {
            if (Files.exists(dir.resolve(name))) {
                throw new BadInputException(dir + " already has " + name + "; choose another folder for --out");
            }
        }
    }

    /** Replaces a file with UTF-8 text, making its folder if need be. */
    public void writeAtomically(String fileName, String text) {
        WholeFiles.write(dir.resolve(fileName), text);
    }

    private <T> T readJson(String fileName, Class<T> type) {
        return Json.read(dir.resolve(fileName), readText(fileName), type);
    }

    private String readText(String fileName) {
        Path file = dir.resolve(fileName);
        if (Files.notExists(file)) {
            throw new BadInputException(dir + " does not hold a run: it has no " + fileName);
        }
        return WholeFiles.read(file);
    }
}
