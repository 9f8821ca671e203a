package dev.timerlab.bench.plan;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.Workload;
import dev.timerlab.bench.harness.workload.WorkloadSource;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The subjects and workloads of a plan, by the names in its cells. Each is loaded once. */
final class PlanInputs {
    private record Loaded(WorkloadSource source, Workload workload) {}

    private final @Nullable Plugin plugin;
    private final Map<String, Path> builds;
    private final Map<String, SubjectKind> subjects = new HashMap<>();
    private final Map<String, Loaded> workloads = new LinkedHashMap<>();

    /** Takes the builds of a race by their labels; for any other plan, none. */
    PlanInputs(@Nullable Plugin plugin, Map<String, Path> builds) {
        this.plugin = plugin;
        this.builds = builds;
    }

    /** Returns the names that its cells have. In a race, a queue of the library is entered once for each build. */
    List<String> addSubject(String name) {
        SubjectKind kind = Subjects.named(name, plugin);
        List<SubjectKind> entered = builds.isEmpty() || kind.info().role() != Role.LIBRARY
                ? List.of(kind)
                : builds.entrySet().stream()
                        .map(build -> Subjects.fromBuild(
                                Variant.parse(kind.name())
                                        .withBuild(build.getKey())
                                        .name(),
                                build.getValue()))
                        .toList();
        entered.forEach(each -> subjects.put(each.name(), each));
        return entered.stream().map(SubjectKind::name).toList();
    }

    /** The build that a subject of a race comes from. */
    Optional<Path> build(String subject) {
        return Variant.parse(subject).build().map(builds::get);
    }

    void addWorkload(WorkloadSource source, Consumer<String> warnings) {
        Loaded known =
                workloads.computeIfAbsent(source.name(), name -> new Loaded(source, source.load(plugin, warnings)));
        if (!known.source().equals(source)) {
            throw new BadInputException("two traces are named " + source.name() + "; rename one");
        }
    }

    @Nullable
    Plugin plugin() {
        return plugin;
    }

    SubjectKind subject(String name) {
        return Objects.requireNonNull(subjects.get(name));
    }

    /** In the order in which they were added. */
    List<String> workloadNames() {
        return List.copyOf(workloads.keySet());
    }

    Workload workload(String name) {
        return Objects.requireNonNull(workloads.get(name)).workload();
    }

    WorkloadInfo workloadInfo(String name) {
        WorkloadInfo info = workload(name).info();
        return new WorkloadInfo(name, info.models(), info.shape(), info.operation());
    }
}
