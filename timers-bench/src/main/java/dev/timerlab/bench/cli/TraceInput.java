package dev.timerlab.bench.cli;

import dev.timerlab.bench.trace.Rows;
import dev.timerlab.bench.trace.Trace;
import dev.timerlab.bench.trace.TraceReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of a command that reads a trace. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TraceInput {
    @Parameters(paramLabel = "FILE", description = "The trace, which may be compressed with gzip or zstd.")
    private Path file;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            completionCandidates = ReplayCommand.FormatNames.class,
            description = "One of ${COMPLETION-CANDIDATES}. By default it is detected from the file.")
    private @Nullable String format;

    Path file() {
        return file;
    }

    <T> T read(PrintWriter err, Function<Rows, T> consumer) {
        return TraceReader.read(file, format, warnings(err), consumer);
    }

    Trace load(PrintWriter err) {
        return Trace.load(file, format, warnings(err));
    }

    private static Consumer<String> warnings(PrintWriter err) {
        return warning -> err.println("timerlab: warning: " + warning);
    }
}
