package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.trace.TraceWindow;
import dev.timerlab.bench.trace.TraceWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** {@code timerlab convert}. */
@Command(name = "convert", description = "Writes a trace, or a part of it, as a trace CSV.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ConvertCommand implements Callable<Integer> {
    /** Reads a span such as {@code 1.5h} as nanoseconds. */
    static final class Span implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return Units.parseDuration(text)
                    .orElseThrow(() -> new TypeConversionException("'" + text
                            + "' is not a time of up to 292 years; give a number with ns, us, ms, s, min, h or d"))
                    .toNanos();
        }
    }

    @Spec
    private CommandSpec spec;

    @Mixin
    private TraceInput input;

    @Option(
            names = "--out",
            paramLabel = "TRACE.csv",
            required = true,
            description = "The file to write; compressed if its name ends in .gz or .zst.")
    private Path output;

    @Option(
            names = "--from",
            paramLabel = "SPAN",
            converter = Span.class,
            description =
                    "Starts this long after the first row, such as 10m. Timers that are pending then are included.")
    private long fromNs;

    @Option(
            names = "--for",
            paramLabel = "SPAN",
            converter = Span.class,
            description = "Stops after this long, such as 30s.")
    private long forNs = Long.MAX_VALUE;

    @Option(names = "--force", description = "Replaces the output even if it is not a converted trace.")
    private boolean force;

    @Override
    public Integer call() {
        if (forNs == 0) {
            throw new BadInputException("--for must be at least 1ns");
        }
        TraceWriter.checkOutput(input.file(), output, force);
        long rows = input.read(
                spec.commandLine().getErr(), trace -> TraceWriter.write(TraceWindow.of(trace, fromNs, forNs), output));
        spec.commandLine().getOut().println(String.format(Locale.ROOT, "Wrote %,d rows to %s", rows, output));
        return ExitCode.OK;
    }
}
