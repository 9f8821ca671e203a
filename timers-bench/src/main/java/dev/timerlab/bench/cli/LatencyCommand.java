package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.latency.LatencyPreset;
import dev.timerlab.bench.latency.LatencyRequest;
import dev.timerlab.bench.latency.LatencyRunner;
import dev.timerlab.bench.latency.result.LatencyFolder;
import dev.timerlab.bench.latency.result.LatencyPlan;
import dev.timerlab.bench.latency.result.LatencyRun;
import dev.timerlab.bench.report.latency.LatencyReport;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "latency",
        description =
                "Measures lateness, CPU, wake-ups and the schedule-and-cancel rate in real time, beside the JDK's,"
                        + " Netty's and Kafka's timers. An option replaces that axis of the preset.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class LatencyCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec spec;

    @Option(
            names = "--preset",
            paramLabel = "NAME",
            description = "smoke (a minute), quick (8 minutes; the default) or full (25 minutes).")
    private LatencyPreset preset = LatencyPreset.QUICK;

    @Option(
            names = "--subject",
            split = ",",
            paramLabel = "NAME",
            description = "Timers, such as timer-scheduler,jdk-executor, or queues for the echo server.")
    private @Nullable List<String> subjects;

    @Option(
            names = "--scenario",
            split = ",",
            paramLabel = "NAME",
            description = "lateness, idle, rpc, oldest, newest or echo; rate for the three before echo. Add -own,"
                    + " -other or, for a rate, -four to choose the calling threads.")
    private @Nullable List<String> scenarios;

    @Option(names = "--forks", paramLabel = "N", description = "JVMs for each cell. A winner needs 3.")
    private @Nullable Integer forks;

    @Option(names = "--seconds", paramLabel = "N", description = "How long each JVM measures.")
    private @Nullable Integer seconds;

    @Option(names = "--out", paramLabel = "DIR", description = "The run's folder (default: a new one in reports/runs).")
    private @Nullable Path out;

    @Option(names = "--svg", description = "Also writes the charts as SVG.")
    private boolean svg;

    @Override
    public Integer call() {
        LatencyPlan plan = new LatencyRequest(
                        preset, names("--subject", subjects), names("--scenario", scenarios), forks, seconds)
                .plan();
        LatencyFolder folder = new LatencyFolder(out != null ? out : NewRuns.next("-latency"));
        LatencyRun run = LatencyRunner.run(plan, folder, spec.commandLine().getErr());
        PrintWriter results = spec.commandLine().getOut();
        results.println(LatencyReport.summary(run));
        results.println("Report: " + LatencyReport.write(run, folder.dir(), svg));
        return run.hasFailed() ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private static List<String> names(String option, @Nullable List<String> given) {
        if (given != null && given.isEmpty()) {
            throw new BadInputException(option + " needs a value");
        }
        return given == null ? List.of() : given;
    }
}
