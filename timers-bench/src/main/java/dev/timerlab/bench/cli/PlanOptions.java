package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.plan.Preset;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.plan.Sizes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code bench} that say what to measure. */
final class PlanOptions {
    private static final int MIN_HEAP_MEGABYTES = 32;
    private static final Pattern HEAP = Pattern.compile("(\\d{1,6})([mg])");
    private static final Pattern SHARD = Pattern.compile("(\\d{1,9})/(\\d{1,9})");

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
            names = "--set",
            paramLabel = "NAME=VALUES",
            description = "Sets or sweeps a parameter: timeout=5s, tick=100us,1ms or hashed-wheel.slots=256.")
    private List<String> settings = new ArrayList<>();

    @Option(
            names = "--plugin",
            paramLabel = "JAR",
            description = "Verifies and times the jar's queues, or those that --queue names.")
    private @Nullable Path plugin;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description = "Runs only part I of N, counted from 1; 'timerlab report' merges the parts.")
    private @Nullable String shard;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Times your trace, in place of the preset's workloads.")
    private @Nullable Path trace;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            completionCandidates = ReplayCommand.FormatNames.class,
            description = "The trace's format: ${COMPLETION-CANDIDATES}.")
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
        if (format != null && trace == null) {
            throw new BadInputException("--format goes with --trace");
        }
        Request request = Request.preset(Objects.requireNonNullElse(preset, Preset.DEFAULT))
                .queues(queues.toArray(String[]::new))
                .workloads(workloads.toArray(String[]::new))
                .sizes(sizes.stream().mapToInt(Sizes::parse).toArray())
                .gc(collectors.toArray(String[]::new));
        settings.forEach(request::set);
        Optional.ofNullable(trace).ifPresent(file -> request.trace(file, format));
        Optional.ofNullable(plugin).ifPresent(request::plugin);
        Optional.ofNullable(shard).ifPresent(text -> shard(request, text));
        Optional.ofNullable(forks).ifPresent(request::forks);
        Optional.ofNullable(seed).ifPresent(request::seed);
        Optional.ofNullable(heap).map(PlanOptions::megabytes).ifPresent(request::heap);
        Optional.ofNullable(timeLimit).ifPresent(request::timeLimit);
        return request;
    }

    private static void shard(Request request, String text) {
        Matcher parts = SHARD.matcher(text.strip());
        if (!parts.matches()) {
            throw new BadInputException("bad shard '" + text + "': give I/N, such as 1/4 for the first of four");
        }
        request.shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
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
