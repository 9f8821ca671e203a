package dev.timerlab.bench.matrix;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Plan.WorkloadInfo;
import dev.timerlab.bench.workload.Workload;
import dev.timerlab.bench.workload.Workloads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A plan, with the workloads that it takes to carry it out. */
public final class Experiment {
    record Loaded(WorkloadSource source, Workload workload) {}

    private final Plan plan;
    private final Map<String, Loaded> workloads;
    private final List<String> notes;

    Experiment(Plan plan, Map<String, Loaded> workloads, List<String> notes) {
        this.plan = plan;
        this.workloads = workloads;
        this.notes = notes;
    }

    /** Takes up a stored plan. It holds no path, so one with a user's trace has to be asked for again. */
    public static Experiment of(Plan plan) {
        Map<String, Loaded> workloads = new HashMap<>();
        for (WorkloadInfo info : plan.workloads()) {
            if (!Workloads.names().contains(info.name())) {
                throw new BadInputException(
                        "this run times the trace " + info.name() + ": give its options again, with --resume");
            }
            WorkloadSource source = WorkloadSource.registered(info.name());
            workloads.put(info.name(), new Loaded(source, source.load()));
        }
        return new Experiment(plan, workloads, List.of());
    }

    public Plan plan() {
        return plan;
    }

    /** Where the plan departs from what was asked for. */
    List<String> notes() {
        return notes;
    }

    Job job(Group group, String queue) {
        Comparison comparison = group.comparison();
        WorkloadSource source = find(workloads, comparison).source();
        return new Job(queue, source, comparison.size(), plan.seed(), group.timeLimitSeconds());
    }

    long window(Group group) {
        return Trial.window(workload(group), group.comparison().size());
    }

    long settling(Group group) {
        return Trial.settling(workload(group), group.comparison().size());
    }

    static Loaded find(Map<String, Loaded> workloads, Comparison comparison) {
        return Objects.requireNonNull(workloads.get(comparison.workload()));
    }

    private Workload workload(Group group) {
        return find(workloads, group.comparison()).workload();
    }
}
