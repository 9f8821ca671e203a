package dev.timerlab.bench.latency.result;

import dev.timerlab.bench.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A latency run on disk. Each file is replaced atomically, so the run can be read whenever its writer is killed. Every
 * failure is a {@link BadInputException}.
 */
public record LatencyFolder(Path dir) {
    public static final String INFO = "run.json";
    public static final String FORKS = "latency.csv";

    /** True for a latency run, even a damaged one, and false for the matrix's. */
    public boolean holdsRun() {
        return Files.exists(dir.resolve(FORKS));
    }

    public void write(LatencyRun run) {
        InfoJson.write(dir.resolve(INFO), run.info());
        ForksCsv.write(dir.resolve(FORKS), run.forks());
    }

    public LatencyRun read() {
        return ForksCsv.read(dir.resolve(FORKS), InfoJson.read(dir.resolve(INFO)));
    }
}
