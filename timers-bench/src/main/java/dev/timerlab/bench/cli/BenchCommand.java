package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.matrix.Matrix;
import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.report.Report;
import dev.timerlab.bench.report.TerminalReport;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "bench",
        description = "Runs the benchmark matrix and writes its report. An option replaces that axis of the preset.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class BenchCommand implements Callable<Integer> {
    private static final Set<String> NOT_PLAN = Set.of("--out", "--resume", "--svg");

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec spec;

    @Mixin
    private PlanOptions options = new PlanOptions();

    @Option(names = "--out", paramLabel = "DIR", description = "The run's folder (default: a new one in reports/runs).")
    private @Nullable Path out;

    @Option(names = "--resume", description = "Goes on with the run in --out, or with the latest in reports/runs.")
    private boolean resume;

    @Option(names = "--svg", description = "Also writes the charts as SVG.")
    private boolean svg;

    @Override
    public Integer call() {
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            if (option.isMultiValue() && option.stringValues().isEmpty()) {
                throw new BadInputException(option.longestName() + " needs a value");
            }
        }
        RunFolder stored = resume ? new RunFolder(out != null ? out : NewRuns.latest()) : null;
        Experiment experiment = stored != null && stored.holdsRun() && !hasPlanOptions()
                ? Experiment.of(stored.read().info().plan())
                : Planner.plan(options.request());
        // Shards that start in the same second, on one file system, must not share a folder.
        Plan.Shard shard = experiment.plan().shard();
        String suffix = shard.count() == 1 ? "" : "-shard-" + shard.index();
        RunFolder folder = stored != null ? stored : new RunFolder(out != null ? out : NewRuns.next(suffix));
        Run run = measure(experiment, folder);
        PrintWriter results = spec.commandLine().getOut();
        if (run.cells().isEmpty()) {
            results.println("This shard has nothing to do. Its folder merges like any other: " + folder.dir());
            return ExitCode.OK;
        }
        results.println();
        results.println(TerminalReport.text(run));
        results.println("Report: " + Report.write(run, folder.dir(), svg));
        return Matrix.hasFailed(run) ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private Run measure(Experiment experiment, RunFolder folder) {
        PrintWriter err = spec.commandLine().getErr();
        AtomicBoolean underWay = new AtomicBoolean(true);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (underWay.get()) {
                err.println("\nStopped. What was measured is stored in " + folder.dir() + "; add --resume to go on.");
            }
        }));
        try {
            return Matrix.run(experiment, folder, resume, spec.commandLine().getOut(), err);
        } finally {
            underWay.set(false);
        }
    }

    private boolean hasPlanOptions() {
        return spec.commandLine().getParseResult().matchedOptions().stream()
                .anyMatch(option -> !NOT_PLAN.contains(option.longestName()));
    }
}
