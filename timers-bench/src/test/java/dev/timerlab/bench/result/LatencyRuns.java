package dev.timerlab.bench.result;

import dev.timerlab.bench.plan.LatencyPreset;
import dev.timerlab.bench.plan.LatencyRequest;
import dev.timerlab.bench.plan.Sharding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Latency runs for tests: made-up ones, and a copy of the one that is stored in format 1. */
public final class LatencyRuns {
    private static final Path STORED = Path.of("src/test/resources/runs/latency-format-1");

    private LatencyRuns() {}

    public static Path copyOfStored(Path dir) throws IOException {
        Files.createDirectories(dir);
        for (String name : List.of("run.json", "latency.csv")) {
            Files.copy(STORED.resolve(name), dir.resolve(name));
        }
        return dir;
    }

    /** A run of one scenario, with no fork yet. */
    public static Run empty(String scenario, int forks, String... subjects) {
        Plan plan = new LatencyRequest(
                        LatencyPreset.QUICK, List.of(subjects), List.of(scenario), forks, null, Sharding.WHOLE)
                .plan();
        RunInfo.Machine machine = new RunInfo.Machine("17", "a JVM", "Linux", "a CPU", 2, 1 << 30);
        return Run.unmeasured(new RunInfo(
                RunKind.LATENCY,
                RunInfo.FORMAT_VERSION,
                "0.1.0",
                "0",
                "2026-01-01T00:00:00Z",
                machine,
                plan,
                List.of()));
    }

    /** Gives a subject a fork for each headline figure. */
    public static Run with(Run run, String subject, double... figures) {
        int planned = run.info().plan().groups().get(0).timing().forks();
        return edited(run, subject, result -> {
            CellResult longer = result;
            for (double figure : figures) {
                longer = longer.withFork(new Fork(Map.of(result.headline(), figure)), planned);
            }
            return longer;
        });
    }

    public static Run edited(Run run, String subject, UnaryOperator<CellResult> change) {
        return SampleRuns.edited(run, result -> result.name().equals(subject) ? change.apply(result) : result);
    }
}
