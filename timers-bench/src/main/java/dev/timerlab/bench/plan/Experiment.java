package dev.timerlab.bench.plan;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.virtual.Trial;
import dev.timerlab.bench.harness.virtual.VirtualJob;
import dev.timerlab.bench.harness.workload.TraceWorkload;
import dev.timerlab.bench.harness.workload.WorkloadSource;
import dev.timerlab.bench.harness.workload.Workloads;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Timing;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A plan, with the subjects and workloads that it takes to carry it out. */
public final class Experiment {
    /** It is large, so that runs with nearby seeds have no round in common. */
    private static final long SEED_STRIDE = 1_000_000_007;

    private final Plan plan;
    private final PlanInputs inputs;
    private final List<String> notes;

    Experiment(Plan plan, PlanInputs inputs, List<String> notes) {
        this.plan = plan;
        this.inputs = inputs;
        this.notes = notes;
    }

    /** Takes up a stored plan. It holds no path, so one with a user's trace or jar has to be asked for again. */
    public static Experiment of(Plan plan) {
        String again = ": give its options again, with --resume";
        PlanInputs inputs = new PlanInputs(null, Map.of());
        for (WorkloadInfo info : plan.workloads()) {
            if (!Workloads.names().contains(Variant.parse(info.name()).base())) {
                throw new BadInputException("this run times the trace or the plugin's workload " + info.name() + again);
            }
            inputs.addWorkload(WorkloadSource.named(info.name(), null), warning -> {});
        }
        for (SubjectInfo info : plan.subjects()) {
            if (info.role() == Role.PLUGIN) {
                throw new BadInputException("this run times the plugin " + info.name() + again);
            }
            if (Variant.parse(info.name()).build().isPresent()) {
                throw new BadInputException("this run races two builds; start it again with 'timerlab compare'");
            }
            inputs.addSubject(info.name());
        }
        return new Experiment(plan, inputs, List.of());
    }

    public Plan plan() {
        return plan;
    }

    /** Where the plan departs from what was asked for. */
    public List<String> notes() {
        return notes;
    }

    public SubjectKind subject(String queue) {
        return inputs.subject(queue);
    }

    /** Tells whether a cell's subject is meant for its size. */
    public boolean isMeantFor(Cell cell) {
        return cell.comparison().size() <= subject(cell.queue()).maxSize();
    }

    /** Empty unless the queue is a plugin's. */
    public Optional<Path> pluginJar(String queue) {
        return Optional.ofNullable(inputs.plugin())
                .filter(plugin -> subject(queue).info().role() == Role.PLUGIN)
                .map(Plugin::jar);
    }

    /**
     * The subjects of a round get the same operations. Each round gets others, so that the intervals include the workload's
     * own variation.
     *
     * @param round counted from 0
     */
    public VirtualJob job(Cell cell, int round) {
        Comparison comparison = cell.comparison();
        return new VirtualJob(
                cell.queue(),
                comparison.workload(),
                inputs.workload(comparison.workload()) instanceof TraceWorkload loaded ? loaded : null,
                comparison.size(),
                plan.seed() + round * SEED_STRIDE,
                inputs.plugin() == null ? "" : inputs.plugin().jar().toString(),
                inputs.build(cell.queue()).map(Path::toString).orElse(""));
    }

    /** Every comparison of a matrix plan has the same. */
    Timing timing() {
        return (plan.groups().isEmpty() ? plan.shard().others() : plan.groups())
                .get(0)
                .timing();
    }

    /** The operations that are measured at a time. */
    public long window(Comparison comparison) {
        return Trial.window(inputs.workload(comparison.workload()), comparison.size());
    }

    long settling(Comparison comparison) {
        return Trial.settling(inputs.workload(comparison.workload()), comparison.size());
    }
}
