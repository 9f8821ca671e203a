package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.RunFolder;
import java.io.File;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;

/** Where runs go when {@code --out} is not given. */
final class NewRuns {
    private static final Path RUNS = Path.of("reports", "runs");
    private static final DateTimeFormatter RUN_NAME = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

    private NewRuns() {}

    /** A folder named for the time, and then the suffix. */
    static Path next(String suffix) {
        return RUNS.resolve(RUN_NAME.format(LocalDateTime.now(ZoneOffset.UTC)) + suffix);
    }

    static Path latest() {
        return Arrays.stream(Objects.requireNonNullElse(RUNS.toFile().listFiles(), new File[0]))
                .filter(dir -> new RunFolder(dir.toPath()).holdsRun())
                .max(Comparator.comparingLong(File::lastModified))
                .orElseThrow(
                        () -> new BadInputException("no run to resume in " + RUNS + "; name its folder with --out"))
                .toPath();
    }
}
