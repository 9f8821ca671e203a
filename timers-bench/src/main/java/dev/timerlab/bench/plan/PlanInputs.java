package dev.timerlab.bench.plan;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.Workload;
import dev.timerlab.bench.harness.workload.WorkloadSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The subjects and workloads of a plan, by the names in its cells. Each is loaded once. */
final class PlanInputs {
    private record Loaded(WorkloadSource source, Workload workload) {}

    private final @Nullable Plugin plugin;
    private final Map<String, SubjectKind> subjects = new HashMap<>();
    private final Map<String, Loaded> workloads = new LinkedHashMap<>();

    PlanInputs(@Nullable Plugin plugin) {
        this.plugin = plugin;
    }

    /** Returns the name that its cells have. */
    String addSubject(String name) {
        SubjectKind kind = Subjects.named(name, plugin);
        subjects.put(kind.name(), kind);
        return kind.name();
    }

    void addWorkload(WorkloadSource source, Consumer<String> warnings) {
        Loaded known = workloads.computeIfAbsent(source.name(), name -> new Loaded(source, source.load(warnings)));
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

    WorkloadSource source(String name) {
        return Objects.requireNonNull(workloads.get(name)).source();
    }

    WorkloadInfo workloadInfo(String name) {
        WorkloadInfo info = workload(name).info();
        return new WorkloadInfo(name, info.models(), info.shape(), info.operation());
    }
}
