package dev.timerlab.bench.latency.result;

import dev.timerlab.bench.latency.LatencyPreset;
import dev.timerlab.bench.latency.LatencyRequest;
import dev.timerlab.bench.latency.result.LatencyRun.Info;
import dev.timerlab.bench.result.RunInfo.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs for tests: made-up ones, and a copy of the stored one. */
public final class LatencyRuns {
    private static final Path STORED = Path.of("src/test/resources/runs/latency-format-1");

    private LatencyRuns() {}

    public static Path copyOfStored(Path dir) throws IOException {
        Files.createDirectories(dir);
        for (String name : List.of(LatencyFolder.INFO, LatencyFolder.FORKS)) {
            Files.copy(STORED.resolve(name), dir.resolve(name));
        }
        return dir;
    }

    public static LatencyPlan plan(String scenario, int forks, String... subjects) {
        return new LatencyRequest(LatencyPreset.QUICK, List.of(subjects), List.of(scenario), forks, null).plan();
    }

    /** A run of one scenario, with no fork yet. */
    public static LatencyRun empty(String scenario, int forks, String... subjects) {
        Machine machine = new Machine("17", "a JVM", "Linux", "a CPU", 2, 1 << 30);
        return new LatencyRun(
                new Info(Info.KIND, 1, "0.1.0", "0", "2026-01-01T00:00:00Z", machine, plan(scenario, forks, subjects)),
                List.of());
    }

    /** Adds a fork for each headline figure. */
    public static LatencyRun with(LatencyRun run, String subject, double... figures) {
        Scenario scenario = run.plan().groups().get(0).scenario();
        LatencyRun longer = run;
        for (int i = 0; i < figures.length; i++) {
            longer = longer.with(
                    new Fork(scenario, subject, i + 1, Ending.OK, "", Map.of(scenario.headline(), figures[i])));
        }
        return longer;
    }
}
