package dev.timerlab.bench.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --plugin} option. */
final class PluginOption {
    @Option(names = "--plugin", paramLabel = "JAR", description = "A jar with queues or workloads of your own.")
    private @Nullable Path jar;

    Optional<Path> jar() {
        return Optional.ofNullable(jar);
    }
}
