package dev.timerlab.bench.matrix;

import static java.util.Objects.requireNonNullElse;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.matrix.Experiment.Loaded;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.subject.Subjects;
import dev.timerlab.bench.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Turns a request into an experiment. All bad input shows here, before any JVM is started. */
public final class Planner {
    private static final long DEFAULT_SEED = 1;

    private final Request request;
    private final Map<String, Loaded> workloads = new LinkedHashMap<>();
    private final Map<Comparison, Set<String>> queuesByComparison = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    private Planner(Request request) {
        this.request = request;
    }

    public static Experiment plan(Request request) {
        return new Planner(request).plan();
    }

    private Experiment plan() {
        Preset preset = request.preset();
        for (Preset.Block block : preset.blocks()) {
            List<String> queues = orElse(request.queues(), block.queues()).stream()
                    .map(name -> Subjects.named(name).name())
                    .toList();
            List<WorkloadSource> sources = orElse(
                    request.workloads(),
                    block.workloads().stream().map(WorkloadSource::registered).toList());
            for (WorkloadSource source : sources) {
                Workload workload = load(source);
                orElse(request.sizes(), block.sizes()).forEach(size -> add(workload, size, queues));
            }
        }
        if (queuesByComparison.isEmpty()) {
            throw new BadInputException("nothing to run: " + String.join("; ", notes));
        }
        List<String> order = new ArrayList<>(workloads.keySet());
        List<Group> groups = queuesByComparison.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparingInt(Comparison::size)
                        .thenComparingInt(comparison -> order.indexOf(comparison.workload()))))
                .map(entry -> group(entry.getKey(), List.copyOf(entry.getValue())))
                .toList();
        Plan plan = new Plan(
                preset.name(),
                requireNonNullElse(request.forks(), preset.forks()),
                preset.warmupMillis(),
                preset.measureMillis(),
                requireNonNullElse(request.seed(), DEFAULT_SEED),
                groups.stream()
                        .flatMap(group -> group.queues().stream())
                        .distinct()
                        .map(queue -> Subjects.named(queue).info())
                        .toList(),
                workloads.values().stream()
                        .map(loaded -> loaded.workload().info())
                        .filter(info -> groups.stream()
                                .anyMatch(group -> group.comparison().workload().equals(info.name())))
                        .toList(),
                groups);
        return new Experiment(plan, workloads, List.copyOf(notes));
    }

    private Workload load(WorkloadSource source) {
        for (Loaded loaded : workloads.values()) {
            if (loaded.source().equals(source)) {
                return loaded.workload();
            }
        }
        Workload workload = source.load(notes::add);
        workloads.put(workload.info().name(), new Loaded(source, workload));
        return workload;
    }

    private void add(Workload workload, int requested, List<String> queues) {
        String name = workload.info().name();
        OptionalInt size = workload.sizeFor(requested);
        if (size.isEmpty()) {
            notes.add(String.format(Locale.ROOT, "%s does not go up to %,d timers", name, requested));
            return;
        }
        if (size.getAsInt() != requested && !request.sizes().isEmpty()) {
            notes.add(String.format(Locale.ROOT, "%s runs at %,d timers, not %,d", name, size.getAsInt(), requested));
        }
        for (Collector collector : orElse(request.collectors(), List.of(Collector.G1))) {
            queuesByComparison
                    .computeIfAbsent(
                            new Comparison(name, size.getAsInt(), collector.label()), unused -> new LinkedHashSet<>())
                    .addAll(queues);
        }
    }

    /** The heap and the time limit follow the size or, for a long trace, its rows. Both are many times the need. */
    private Group group(Comparison comparison, List<String> queues) {
        Workload workload = Experiment.find(workloads, comparison).workload();
        long scale = Math.max(comparison.size(), workload.window(comparison.size()) / 10);
        long heap = scale <= 10_000 ? 256 : scale <= 100_000 ? 512 : Math.max(2048, scale * 6144 / 10_000_000);
        int seconds = (int) (30 + scale * 150 / 1_000_000);
        return new Group(
                comparison,
                queues,
                Collector.named(comparison.gc()).jvmFlags(requireNonNullElse(request.heapMegabytes(), heap)),
                requireNonNullElse(request.timeLimitSeconds(), seconds));
    }

    private static <T> List<T> orElse(List<T> chosen, List<T> preset) {
        return chosen.isEmpty() ? preset : chosen;
    }
}
