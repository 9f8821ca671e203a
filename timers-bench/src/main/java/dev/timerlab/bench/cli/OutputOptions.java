package dev.timerlab.bench.cli;

import static java.util.Objects.requireNonNullElse;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunKind;
import java.io.File;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command puts its run and its report. */
final class OutputOptions {
    private static final Path RUNS = Path.of("reports", "runs");
    private static final DateTimeFormatter RUN_NAME = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder for the run and its report. A new run goes to reports/runs by default.")
    private @Nullable Path out;

    @Option(names = "--svg", description = "Also writes the charts as SVG.")
    private boolean svg;

    /** The folder that {@code --out} names, if any. */
    Optional<Path> given() {
        return Optional.ofNullable(out);
    }

    boolean svg() {
        return svg;
    }

    /** The given folder, or else one of this name among the runs. */
    Path orNamed(String name) {
        return given().orElse(RUNS.resolve(name));
    }

    /** The given folder, or else a new one that is named for the time and then the suffix. */
    Path orNew(String suffix) {
        return orNamed(RUN_NAME.format(LocalDateTime.now(ZoneOffset.UTC)) + suffix);
    }

    /** The given folder, or else the run of this kind that was written last. */
    Path orLatest(RunKind kind) {
        return given().orElseGet(
                        () -> Stream.of(requireNonNullElse(RUNS.toFile().listFiles(), new File[0]))
                                .filter(dir -> new RunFolder(dir.toPath()).holds(kind))
                                .max(Comparator.comparingLong(File::lastModified))
                                .orElseThrow(() -> new BadInputException(
                                        "no run to resume in " + RUNS + "; name its folder with --out"))
                                .toPath());
    }
}
