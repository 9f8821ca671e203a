package dev.timerlab.bench.cli;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.advice.Advice;
import dev.timerlab.bench.advice.Advisor;
import dev.timerlab.bench.report.Report;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.trace.Trace;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** {@code timerlab advise}. */
@Command(
        name = "advise",
        description = "Describes a trace, times the queues that suit it, and recommends one.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AdviseCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private TraceInput input;

    @Option(
            names = "--max-lateness",
            paramLabel = "TIME",
            defaultValue = "1ms",
            converter = Lateness.class,
            description = "How late a timer may fire (default: ${DEFAULT-VALUE}); 0 allows only exact queues.")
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
        Trace trace = input.load(err);
        Path dir = output.orNew("-advice");
        Advice advice = Advisor.advise(String.valueOf(input.file().getFileName()), trace, maxLateness, dir, err);
        err.println();
        results.println(advice.text());
        results.println("Advice: " + dir.resolve(RunFolder.ADVICE));
        results.println("Report: " + Report.write(advice.run(), dir, output.svg()));
        return advice.run().hasFailed() ? ExitCode.SOFTWARE : ExitCode.OK;
    }
}
