package dev.timerlab.bench.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The format of the traces that a command reads. */
final class FormatOption {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            completionCandidates = ReplayCommand.FormatNames.class,
            description = "One of ${COMPLETION-CANDIDATES}. By default it is detected from the file.")
    private @Nullable String name;

    /** Null if the format is to be detected. */
    @Nullable
    String name() {
        return name;
    }
}
