package dev.timerlab.bench.plan;

import static java.util.Objects.requireNonNullElse;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Collector;
import dev.timerlab.bench.Parameter;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.Settings;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.PluginClass;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.WorkloadSource;
import dev.timerlab.bench.harness.workload.Workloads;
import dev.timerlab.bench.plan.ParameterGrid.Offer;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a request into an experiment. All bad input shows here, before anything is measured. */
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
        this.expansion = request.grid.expansion(request.grid.isEmpty() ? Map.of() : offers());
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
        requireUseOfPlugin(plan);
        notes.addAll(TickNotes.of(plan, inputs));
        Experiment whole = new Experiment(plan, inputs, List.of());
        return new Experiment(
                request.sharding.of(plan, group -> Forecast.groupSeconds(whole, group)), inputs, List.copyOf(notes));
    }

    /** The block's queues with the plugin's, or else those that were asked for. */
    private List<String> queueNames(Preset.Block block) {
        return request.queues.isEmpty() ? withPlugins(block.queues(), Plugin::queues) : request.queues;
    }

    /** The same for workloads. A trace takes the place of the block's. */
    private List<String> workloadNames(Preset.Block block) {
        return request.workloads.isEmpty() && request.traces.isEmpty()
                ? withPlugins(block.workloads(), Plugin::workloads)
                : request.workloads;
    }

    private List<String> withPlugins(List<String> names, Function<Plugin, List<String>> classes) {
        return Stream.concat(
                        names.stream(),
                        Stream.ofNullable(request.plugin).map(classes).flatMap(List::stream))
                .toList();
    }

    private List<String> queues(Preset.Block block) {
        return queueNames(block).stream()
                .flatMap(name -> expansion.of(name).stream())
                .flatMap(name -> inputs.addSubject(name).stream())
                .toList();
    }

    private List<WorkloadSource> sources(Preset.Block block) {
        Stream<WorkloadSource> named = workloadNames(block).stream()
                .flatMap(name -> expansion.of(name).stream())
                .map(name -> WorkloadSource.named(name, request.plugin));
        return Stream.concat(named, request.traces.stream()).toList();
    }

    /** What each chosen queue and workload lets the user set, by its name without settings. */
    private Map<String, Offer> offers() {
        Plugin plugin = request.plugin;
        Map<String, Offer> offers = new HashMap<>();
        for (Preset.Block block : request.preset.blocks()) {
            for (String name : queueNames(block)) {
                offers.computeIfAbsent(
                        Settings.split(name).base(),
                        base -> plugin == null || Subjects.isRegistered(base)
                                ? offer(base, Subjects.named(base).parameters())
                                : offer(plugin.queue(base)));
            }
            for (String name : workloadNames(block)) {
                offers.computeIfAbsent(
                        Settings.split(name).base(),
                        base -> Workloads.inPlugin(base, plugin)
                                .map(Planner::offer)
                                .orElseGet(() -> offer(base, Workloads.parameters(base))));
            }
        }
        return offers;
    }

    private static Offer offer(String base, List<Parameter> parameters) {
        return new Offer(
                base.toLowerCase(Locale.ROOT),
                parameters.stream().map(Parameter::name).toList(),
                false);
    }

    private static Offer offer(PluginClass type) {
        return new Offer(type.name(), SettingsProbe.parameters(type), type.takesSettings());
    }

    /** Refuses a plugin of which nothing is chosen, or whose classes refuse their settings. */
    private void requireUseOfPlugin(Plan plan) {
        Plugin plugin = request.plugin;
        if (plugin == null) {
            return;
        }
        List<PluginClass> chosen = Stream.concat(
                        plan.subjects().stream()
                                .filter(subject -> subject.role() == Role.PLUGIN)
                                .map(subject -> plugin.queue(subject.name())),
                        plan.workloads().stream()
                                .map(WorkloadInfo::name)
                                .filter(name -> request.traces.stream()
                                        .noneMatch(trace -> trace.name().equals(name)))
                                .flatMap(name -> Workloads.inPlugin(name, plugin).stream()))
                .toList();
        if (chosen.isEmpty()) {
            throw new BadInputException(
                    plugin.queues().isEmpty() && !plugin.workloads().isEmpty()
                            ? "--workload names no workload of " + plugin.jar() + "; add one of "
                                    + String.join(", ", plugin.workloads())
                            : "--queue names no queue of " + plugin.jar() + "; add one of "
                                    + String.join(", ", plugin.requireQueues()));
        }
        chosen.forEach(SettingsProbe::requireAccepted);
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
                request.timing());
    }

    private static <T> List<T> orElse(List<T> chosen, List<T> preset) {
        return chosen.isEmpty() ? preset : chosen;
    }
}
