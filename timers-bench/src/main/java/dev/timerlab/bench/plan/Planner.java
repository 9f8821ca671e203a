package dev.timerlab.bench.plan;

import static java.util.Objects.requireNonNullElse;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Collector;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.WorkloadSource;
import dev.timerlab.bench.harness.workload.Workloads;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a request into an experiment. All bad input shows here, before any JVM is started. */
public final class Planner {
    /** Most of a day, at the least. */
    static final int MAX_CELLS = 10_000;

    private final Request request;
    private final PlanInputs inputs;
    private final ParameterGrid.Expansion expansion;
    private final Map<Comparison, Set<String>> queuesByComparison = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    private int cells;

    private Planner(Request request) {
        this.request = request;
        this.inputs = new PlanInputs(request.plugin, request.builds);
        this.expansion = request.grid.expansion();
    }

    public static Experiment plan(Request request) {
        return new Planner(request).plan();
    }

    static void requireFewCells(long cells) {
        if (cells > MAX_CELLS) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "the plan has more than %,d cells, which is the limit; sweep fewer values at a time",
                    MAX_CELLS));
        }
    }

    private Experiment plan() {
        Preset preset = request.preset;
        for (Preset.Block block : preset.blocks()) {
            List<String> queues = queues(block);
            for (WorkloadSource source : sources(block)) {
                inputs.addWorkload(source, notes::add);
                orElse(request.sizes, block.sizes()).forEach(size -> add(source.name(), size, queues));
            }
        }
        expansion.requireAllUsed();
        if (queuesByComparison.isEmpty()) {
            throw new BadInputException("nothing to run: " + String.join("; ", notes));
        }
        List<String> order = inputs.workloadNames();
        List<Group> groups = queuesByComparison.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparingInt(Comparison::size)
                        .thenComparingInt(comparison -> order.indexOf(comparison.workload()))))
                .map(entry -> group(entry.getKey(), List.copyOf(entry.getValue())))
                .toList();
        Set<String> planned =
                groups.stream().map(group -> group.comparison().workload()).collect(Collectors.toSet());
        Plan plan = new Plan(
                preset.name(),
                Plan.Method.TURNS,
                request.seed,
                groups.stream()
                        .flatMap(group -> group.queues().stream())
                        .distinct()
                        .map(queue -> inputs.subject(queue).info())
                        .toList(),
                order.stream()
                        .filter(planned::contains)
                        .map(inputs::workloadInfo)
                        .toList(),
                groups,
                Plan.Shard.WHOLE);
        notes.addAll(TickNotes.of(plan, inputs));
        Experiment whole = new Experiment(plan, inputs, List.of());
        return new Experiment(
                request.sharding.of(plan, group -> Forecast.groupSeconds(whole, group)), inputs, List.copyOf(notes));
    }

    private List<String> queues(Preset.Block block) {
        List<String> names = new ArrayList<>(orElse(request.queues, block.queues()));
        Plugin plugin = request.plugin;
        if (plugin != null && request.queues.isEmpty()) {
            names.addAll(plugin.queues());
        }
        List<String> queues = names.stream()
                .flatMap(name ->
                        expansion.of(name, base -> Subjects.named(base, plugin).parameters()).stream())
                .flatMap(name -> inputs.addSubject(name).stream())
                .toList();
        if (plugin != null
                && queues.stream()
                        .noneMatch(queue -> inputs.subject(queue).info().role() == Role.PLUGIN)) {
            throw new BadInputException(
                    plugin.queues().isEmpty()
                            ? plugin.jar() + " has no public TimerQueue with a public constructor without arguments"
                            : "--queue names no queue of " + plugin.jar() + "; add one of "
                                    + String.join(", ", plugin.queues()));
        }
        return queues;
    }

    private List<WorkloadSource> sources(Preset.Block block) {
        List<String> names =
                request.traces.isEmpty() ? orElse(request.workloads, block.workloads()) : request.workloads;
        Stream<WorkloadSource> registered = names.stream()
                .flatMap(name -> expansion.of(name, Workloads::parameters).stream())
                .map(WorkloadSource::registered);
        return Stream.concat(registered, request.traces.stream()).toList();
    }

    private void add(String workload, int requested, List<String> queues) {
        OptionalInt size = inputs.workload(workload).sizeFor(requested);
        if (size.isEmpty()) {
            notes.add(String.format(Locale.ROOT, "%s does not go up to %,d timers", workload, requested));
            return;
        }
        if (size.getAsInt() != requested && !request.sizes.isEmpty()) {
            notes.add(
                    String.format(Locale.ROOT, "%s runs at %,d timers, not %,d", workload, size.getAsInt(), requested));
        }
        for (Collector collector : orElse(request.collectors, List.of(Collector.G1))) {
            Set<String> known = queuesByComparison.computeIfAbsent(
                    new Comparison(workload, size.getAsInt(), collector.label()), unused -> new LinkedHashSet<>());
            queues.forEach(queue -> cells += known.add(queue) ? 1 : 0);
            requireFewCells(cells);
        }
    }

    /** The heap and the time limit follow the size or, for a long trace, its rows. Both are many times the need. */
    private Group group(Comparison comparison, List<String> queues) {
        long scale = Math.max(
                comparison.size(), inputs.workload(comparison.workload()).window(comparison.size()) / 10);
        long heap = scale <= 10_000 ? 256 : scale <= 100_000 ? 512 : Math.max(2048, scale * 6144 / 10_000_000);
        int seconds = (int) (30 + scale * 300 / 1_000_000);

        return new Group(
                comparison,
                queues,
                Collector.named(comparison.gc()).matrixFlags(requireNonNullElse(request.heapMegabytes, heap)),
                requireNonNullElse(request.timeLimitSeconds, seconds),
                request.timing);
    }

    private static <T> List<T> orElse(List<T> chosen, List<T> preset) {
        return chosen.isEmpty() ? preset : chosen;
    }
}
