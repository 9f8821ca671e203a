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
                "Measures lateness, CPU, wake-ups, the schedule-and-cancel rate and the cost of firing in real time,"
                        + " beside the JDK's,"
                        + " Netty's and Kafka's timers. The preset supplies whatever the options do not choose.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class LatencyCommand extends MeasuringCommand {

    @Option(
            names = "--preset",
            paramLabel = "NAME",
            description = "smoke (a minute), quick (15 minutes; the default) or full (40 minutes).")
    private LatencyPreset preset = LatencyPreset.QUICK;

    @Option(
            names = "--subject",
            split = ",",
            paramLabel = "NAME",
            description =
                    "The timers to measure, such as timer-scheduler,jdk-executor, or the queues for the echo server.")
    private List<String> subjects = new ArrayList<>();

    @Option(
            names = "--scenario",
            split = ",",
            paramLabel = "NAME",
            description =
                    "lateness, idle, short, rpc, oldest, newest, fire or echo; rate means short, rpc, oldest and newest."
                            + " A suffix chooses the calling threads, as in rpc-own, rpc-other and rpc-four, or the load, as in"
                            + " fire-burst, fire-now and fire-stream.")
    private List<String> scenarios = new ArrayList<>();

    @Option(
            names = "--forks",
            paramLabel = "N",
            description = "The number of JVMs per cell. A verdict needs at least 3.")
    private @Nullable Integer forks;

    @Option(names = "--seconds", paramLabel = "N", description = "How many seconds each JVM measures, up to 8.")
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
