package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.plan.Sharding;
import dev.timerlab.bench.report.Report;
import dev.timerlab.bench.report.TerminalReport;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunKind;
import java.io.PrintWriter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What {@code bench} and {@code latency} have in common: choosing the folder, resuming, sharding and reporting. */
abstract class MeasuringCommand implements Callable<Integer> {
    private static final Set<String> NOT_PLAN = Set.of("--out", "--resume", "--svg");

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec spec;

    @Option(
            names = "--shard",
            order = 90,
            paramLabel = "I/N",
            converter = Converters.Shard.class,
            description = "Runs only part I of N, counted from 1; 'timerlab report' merges the parts.")
    private Sharding sharding = Sharding.WHOLE;

    @Option(
            names = "--resume",
            order = 91,
            description = "Continues the run in --out, or else the latest one in reports/runs.")
    private boolean resume;

    @Mixin
    private OutputOptions output = new OutputOptions();

    /** A plan that is ready to be run into a folder. */
    interface Measurement {
        Run into(RunFolder folder, boolean resume, PrintWriter out, PrintWriter err);
    }

    abstract RunKind kind();

    /** Plans what the options ask for. */
    abstract Measurement planned(Sharding part);

    /** Takes up a stored plan. */
    abstract Measurement stored(Plan plan);

    @Override
    public final Integer call() {
        List<OptionSpec> given = spec.commandLine().getParseResult().matchedOptions();
        for (OptionSpec option : given) {
            if (option.isMultiValue() && option.stringValues().isEmpty()) {
                throw new BadInputException(option.longestName() + " needs a value");
            }
        }
        // Shards that start in the same second, on one file system, must not share a folder.
        String suffix = (kind() == RunKind.MATRIX ? "" : "-" + kind().label())
                + (sharding.count() == 1 ? "" : "-shard-" + sharding.index());
        RunFolder folder = new RunFolder(resume ? output.orLatest(kind()) : output.orNew(suffix));
        boolean asStored = resume
                && folder.holds(kind())
                && given.stream().map(OptionSpec::longestName).allMatch(NOT_PLAN::contains);
        Run run = measure(asStored ? stored(folder.read().info().plan()) : planned(sharding), folder);

        PrintWriter out = spec.commandLine().getOut();
        if (run.cells().isEmpty()) {
            out.println("This shard has nothing to do. Its folder merges like any other: " + folder.dir());
            return ExitCode.OK;
        }
        out.println();
        out.println(TerminalReport.text(run));
        out.println("Report: " + Report.write(run, folder.dir(), output.svg()));
        return run.hasFailed() ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private Run measure(Measurement measurement, RunFolder folder) {
        PrintWriter err = spec.commandLine().getErr();
        AtomicBoolean underWay = new AtomicBoolean(true);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (underWay.get()) {
                err.println(
                        "\nStopped. What was measured is stored in " + folder.dir() + "; add --resume to continue.");
            }
        }));
        try {
            return measurement.into(folder, resume, spec.commandLine().getOut(), err);
        } finally {
            underWay.set(false);
        }
    }
}
