package dev.timerlab.bench.result;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A run on disk. Each file is replaced atomically, and {@code results.csv} last: a folder holds a run from the moment
 * that file exists, and the run can be read whenever the writer is killed. Every failure is a {@link BadInputException}.
 */
public record RunFolder(Path dir) {
    private static final String INFO = "run.json";
    private static final String PROFILES = "workloads.json";
    private static final String RESULTS = "results.csv";

    /** The one field that every format has, read before the rest is trusted. */
    private record Version(int formatVersion) {}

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
        int version = readJson(INFO, Version.class).formatVersion();
        if (version > RunInfo.FORMAT_VERSION) {
            throw new BadInputException(dir + " is in format " + version + ", and this timerlab reads up to format "
                    + RunInfo.FORMAT_VERSION + "; use a newer one");
        }
        RunInfo info = readJson(INFO, RunInfo.class);
        boolean sized = info.plan().groups().stream()
                .allMatch(group -> group.comparison().size() > 0);
        if (version < 1 || info.plan().forks() < 1 || !sized) {
            throw new BadInputException(dir.resolve(INFO) + " is damaged: formatVersion, forks and sizes start at 1");
        }
        List<CellResult> cells = new ResultsReader(dir.resolve(RESULTS), info.plan()).read(readText(RESULTS));
        return new Run(info, cells, List.of(readJson(PROFILES, WorkloadProfile[].class)));
    }

    /** Replaces a file with UTF-8 text, making its folder if need be. */
    public void writeAtomically(String fileName, String text) {
        Disk.write(dir.resolve(fileName), text);
    }

    private <T> T readJson(String fileName, Class<T> type) {
        return Json.read(dir.resolve(fileName), readText(fileName), type);
    }

    private String readText(String fileName) {
        Path file = dir.resolve(fileName);
        if (Files.notExists(file)) {
            throw new BadInputException(dir + " does not hold a run: it has no " + fileName);
        }
        return Disk.read(file);
    }
}
