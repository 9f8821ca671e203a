package dev.timerlab.bench.cli;

import dev.timerlab.bench.trace.Rows;
import dev.timerlab.bench.trace.TraceReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The arguments of a command that reads a trace. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TraceInput {
    @Parameters(paramLabel = "FILE", description = "The trace, which may be compressed with gzip or zstd.")
    private Path file;

    @Mixin
    private FormatOption format;

    Path file() {
        return file;
    }

    <T> T read(PrintWriter err, Function<Rows, T> consumer) {
        return TraceReader.read(file, format.name(), warning -> err.println("timerlab: warning: " + warning), consumer);
    }
}
