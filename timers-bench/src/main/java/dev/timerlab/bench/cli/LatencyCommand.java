package dev.timerlab.bench.cli;

import dev.timerlab.bench.matrix.Matrix;
import dev.timerlab.bench.plan.LatencyPreset;
import dev.timerlab.bench.plan.LatencyRequest;
import dev.timerlab.bench.plan.Sharding;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.RunKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "latency",
        description =
                "Measures lateness, CPU, wake-ups and the schedule-and-cancel rate in real time, beside the JDK's,"
                        + " Netty's and Kafka's timers. An option replaces that axis of the preset.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class LatencyCommand extends MeasuringCommand {

    @Option(
            names = "--preset",
            paramLabel = "NAME",
            description = "smoke (a minute), quick (9 minutes; the default) or full (30 minutes).")
    private LatencyPreset preset = LatencyPreset.QUICK;

    @Option(
            names = "--subject",
            split = ",",
            paramLabel = "NAME",
            description = "Timers, such as timer-scheduler,jdk-executor, or queues for the echo server.")
    private List<String> subjects = new ArrayList<>();

    @Option(
            names = "--scenario",
            split = ",",
            paramLabel = "NAME",
            description = "lateness, idle, rpc, oldest, newest or echo; rate for the three before echo. Add -own,"
                    + " -other or, for a rate, -four to choose the calling threads.")
    private List<String> scenarios = new ArrayList<>();

    @Option(names = "--forks", paramLabel = "N", description = "JVMs for each cell. A winner needs 3.")
    private @Nullable Integer forks;

    @Option(names = "--seconds", paramLabel = "N", description = "How long each JVM measures.")
    private @Nullable Integer seconds;

    @Override
    RunKind kind() {
        return RunKind.LATENCY;
    }

    @Override
    Measurement planned(Sharding part) {
        return stored(new LatencyRequest(preset, subjects, scenarios, forks, seconds, part).plan());
    }

    @Override
    Measurement stored(Plan plan) {
        return (folder, resume, out, err) -> Matrix.runInRealTime(plan, folder, resume, err);
    }
}
