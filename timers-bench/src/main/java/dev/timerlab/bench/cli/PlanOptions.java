package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.plan.Preset;
import dev.timerlab.bench.plan.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code bench} that say what to measure. */
final class PlanOptions {

    @Option(names = "--preset", paramLabel = "NAME", description = "smoke, quick (the default) or full.")
    private @Nullable String preset;

    @Option(
            names = "--queue",
            split = ",",
            paramLabel = "NAME",
            description = "The queues to measure; see 'timerlab list'.")
    private List<String> queues = new ArrayList<>();

    @Option(
            names = "--workload",
            split = ",",
            paramLabel = "NAME",
            description = "The workloads to run; see 'timerlab list'.")
    private List<String> workloads = new ArrayList<>();

    @Option(
            names = "--size",
            split = ",",
            converter = Converters.Size.class,
            paramLabel = "N",
            description = "The numbers of live timers, such as 1k,1m, up to 10m.")
    private List<Integer> sizes = new ArrayList<>();

    @Option(
            names = "--gc",
            split = ",",
            paramLabel = "NAME",
            description = "The garbage collectors: g1 (the default), g1-tenured, parallel or z.")
    private List<String> collectors = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUES",
            description = "Sets or sweeps a parameter: timeout=5s, tick=100us,1ms or hashed-wheel.slots=256.")
    private List<String> settings = new ArrayList<>();

    @Mixin
    private PluginOption plugin = new PluginOption();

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

    @Option(
            names = "--forks",
            paramLabel = "N",
            description =
                    "The exact number of JVMs per cell; a verdict needs at least 3. By default there are 3, but 1 for a subject that is far behind, and more where a comparison is undecided.")
    private @Nullable Integer forks;

    @Option(names = "--seed", paramLabel = "N", description = "The workloads' seed (default: 1).")
    private @Nullable Long seed;

    @Option(
            names = "--heap",
            converter = Converters.Heap.class,
            paramLabel = "SIZE",
            description = "Each JVM's heap, such as 2g. The default grows with --size.")
    private @Nullable Long heap;

    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            description = "How long each JVM may run. The default grows with --size.")
    private @Nullable Integer timeLimit;

    Request request() {
        if (format != null && trace == null) {
            throw new BadInputException("--format goes with --trace");
        }
        Request request = Request.preset(Objects.requireNonNullElse(preset, Preset.DEFAULT))
                .queues(queues.toArray(String[]::new))
                .workloads(workloads.toArray(String[]::new))
                .sizes(sizes.stream().mapToInt(size -> size).toArray())
                .gc(collectors.toArray(String[]::new));
        settings.forEach(request::set);
        Optional.ofNullable(trace).ifPresent(file -> request.trace(file, format));
        plugin.jar().ifPresent(request::plugin);

        Optional.ofNullable(forks).ifPresent(request::forks);
        Optional.ofNullable(seed).ifPresent(request::seed);
        Optional.ofNullable(heap).ifPresent(request::heap);
        Optional.ofNullable(timeLimit).ifPresent(request::timeLimit);
        return request;
    }
}
