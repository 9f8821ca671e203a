package dev.timerlab.bench.cli;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.advice.Survey;
import dev.timerlab.bench.report.Report;
import dev.timerlab.bench.result.RunFolder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** {@code timerlab advise}. */
@Command(
        name = "advise",
        description = "Ranks recorded timer services by their cost, and says which drop-in or queue to use.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AdviseCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE_OR_DIR",
            arity = "1..*",
            description = "Traces, or folders that 'record' has written.")
    private List<Path> paths;

    @Mixin
    private FormatOption format;

    @Option(
            names = "--full",
            description = "Times the alternatives even where timers do not matter at the recorded rate.")
    private boolean full;

    @Option(
            names = "--max-lateness",
            paramLabel = "TIME",
            defaultValue = "1ms",
            converter = Lateness.class,
            description = "How late a queue may fire a timer (default: ${DEFAULT-VALUE}); 0 allows only exact queues.")
    private Duration maxLateness;

    @Mixin
    private OutputOptions output = new OutputOptions();

    static final class Lateness implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return Units.parseDuration(text)
                    .orElseThrow(() -> new TypeConversionException("bad lateness '" + text
                            + "': give a time with its unit, such as 1ms or 250us, or 0 for exact queues only"));
        }
    }

    @Override
    public Integer call() {
        PrintWriter results = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Path dir = output.orNew("-advice");
        Survey survey = new Survey(paths, new Survey.Options(format.name(), maxLateness, full, dir), err);
        if (survey.timedAnything()) {
            err.println();
        }
        err.flush();
        results.println(survey.text());
        if (survey.timedAnything() || output.given().isPresent()) {
            new RunFolder(dir).write(RunFolder.ADVICE, survey.text());
            results.println("Advice: " + dir.resolve(RunFolder.ADVICE));
        }
        survey.runs().forEach((folder, run) -> results.println("Report: " + Report.write(run, folder, output.svg())));
        return survey.hasFailed() ? ExitCode.SOFTWARE : ExitCode.OK;
    }
}
