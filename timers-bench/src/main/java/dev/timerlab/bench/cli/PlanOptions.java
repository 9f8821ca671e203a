package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.matrix.Collector;
import dev.timerlab.bench.matrix.Preset;
import dev.timerlab.bench.matrix.Request;
import dev.timerlab.bench.matrix.Sizes;
import dev.timerlab.bench.matrix.WorkloadSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code bench} that say what to measure. */
final class PlanOptions {
    private static final int MAX_FORKS = 100;
    private static final int MAX_SECONDS = 86_400;
    private static final int MIN_HEAP_MEGABYTES = 32;
    private static final Pattern HEAP = Pattern.compile("(\\d{1,6})([mg])");

    @Option(names = "--preset", paramLabel = "NAME", description = "smoke, quick (the default) or full.")
    private @Nullable String preset;

    @Option(names = "--queue", split = ",", paramLabel = "NAME", description = "Subjects; see 'timerlab list'.")
    private List<String> queues = new ArrayList<>();

    @Option(names = "--workload", split = ",", paramLabel = "NAME", description = "Workloads; see 'timerlab list'.")
    private List<String> workloads = new ArrayList<>();

    @Option(names = "--size", split = ",", paramLabel = "N", description = "Live timers, such as 1k,1m; up to 10m.")
    private List<String> sizes = new ArrayList<>();

    @Option(
            names = "--gc",
            split = ",",
            paramLabel = "NAME",
            description = "g1 (the default), g1-tenured, parallel or z.")
    private List<String> collectors = new ArrayList<>();

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Times your trace, in place of the preset's workloads.")
    private @Nullable Path trace;

    @Option(names = "--format", paramLabel = "NAME", description = "The trace's format: csv or nginx.")
    private @Nullable String format;

    @Option(names = "--forks", paramLabel = "N", description = "JVMs a cell. It takes three to name a winner.")
    private @Nullable Integer forks;

    @Option(names = "--seed", paramLabel = "N", description = "The workloads' seed (default: 1).")
    private @Nullable Long seed;

    @Option(names = "--heap", paramLabel = "SIZE", description = "Each JVM's heap, such as 2g (default: by size).")
    private @Nullable String heap;

    @Option(names = "--time-limit", paramLabel = "SECONDS", description = "Each JVM's time (default: by size).")
    private @Nullable Integer timeLimit;

    Request request() {
        List<WorkloadSource> sources = new ArrayList<>(
                names(workloads).stream().map(WorkloadSource::registered).toList());
        if (trace != null) {
            if (Files.exists(trace) && !Files.isDirectory(trace) && !Files.isRegularFile(trace)) {
                throw new BadInputException(
                        trace + " is a pipe or a device; every fork reads the trace, so save it first");
            }
            sources.add(WorkloadSource.trace(trace, format));
        } else if (format != null) {
            throw new BadInputException("--format goes with --trace");
        }
        return new Request(
                Preset.named(Objects.requireNonNullElse(preset, Preset.DEFAULT)),
                names(queues),
                sources,
                sizes.stream().map(Sizes::parse).toList(),
                names(collectors).stream().map(Collector::named).toList(),
                within("--forks", forks, MAX_FORKS),
                seed,
                heap == null ? null : megabytes(heap),
                within("--time-limit", timeLimit, MAX_SECONDS));
    }

    private static List<String> names(List<String> given) {
        return given.stream().map(String::strip).toList();
    }

    private static @Nullable Integer within(String option, @Nullable Integer value, int max) {
        if (value != null && (value < 1 || value > max)) {
            throw new BadInputException(option + " must be from 1 to " + max + ", not " + value);
        }
        return value;
    }

    private static long megabytes(String text) {
        Matcher size = HEAP.matcher(text.toLowerCase(Locale.ROOT));
        long megabytes =
                size.matches() ? Long.parseLong(size.group(1)) * (size.group(2).equals("g") ? 1024 : 1) : 0;
        if (megabytes < MIN_HEAP_MEGABYTES) {
            throw new BadInputException(
                    "bad heap '" + text + "': give " + MIN_HEAP_MEGABYTES + "m or more, such as 512m or 2g");
        }
        return megabytes;
    }
}
