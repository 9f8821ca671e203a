package dev.timerlab.bench.result;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Collector;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.result.Plan.Group;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads {@code run.json} in any format so far, and migrates an older one to today's records. */
final class RunJson {
    /** What format 1 is migrated to. */
    private static final int MIGRATED_VERSION = 2;

    /** The one field that every format has. */
    private record Version(int formatVersion) {}

    /** Format 1 had a schema for each kind of run, and only a latency run named its kind. */
    private record MatrixInfo(
            String toolVersion,
            String build,
            String started,
            RunInfo.Machine machine,
            MatrixPlan plan,
            List<RunInfo.Part> parts) {}

    private record MatrixPlan(
            String preset,
            int forks,
            int warmupMillis,
            int measureMillis,
            long seed,
            List<SubjectInfo> subjects,
            List<WorkloadInfo> workloads,
            List<MatrixGroup> groups,
            MatrixShard shard) {}

    private record MatrixShard(int index, int count, List<MatrixGroup> others) {}

    private record MatrixGroup(
            Comparison comparison, List<String> queues, List<String> jvmFlags, int timeLimitSeconds) {}

    private record LatencyInfo(
            String toolVersion, String build, String started, RunInfo.Machine machine, LatencyPlan plan) {}

    private record LatencyPlan(
            String preset,
            long seed,
            int timeLimitSeconds,
            Scenario.Load load,
            List<String> jvmFlags,
            List<LatencySubject> subjects,
            List<LatencyGroup> groups) {}

    private record LatencySubject(String name, boolean ours, String description) {}

    private record LatencyGroup(
            Scenario scenario,
            List<String> subjects,
            int forks,
            int warmUpMillis,
            int measureMillis,
            int heapMegabytes) {}

    private RunJson() {}

    static RunInfo read(Path file) {
        JsonNode tree = Json.read(file);
        int version = Json.bind(file, tree, Version.class).formatVersion();
        if (version > RunInfo.FORMAT_VERSION) {
            throw new BadInputException(file + " is in format " + version + ", and this timerlab reads up to format "
                    + RunInfo.FORMAT_VERSION + "; use a newer timerlab");
        }
        if (version < 1) {
            throw new BadInputException(file + " is damaged: formatVersion must be at least 1");
        }
        if (version == 2) {
            tree.findParents("extraForks")
                    .forEach(timing -> ((ObjectNode) timing).putIfAbsent("profiled", BooleanNode.FALSE));
        }
        RunInfo info = version > 1
                ? Json.bind(file, tree, RunInfo.class)
                : tree.has("kind")
                        ? migrate(Json.bind(file, tree, LatencyInfo.class))
                        : migrateMatrix(file, (ObjectNode) tree);
        new RunLimits(file).check(info);
        return info;
    }

    private static RunInfo migrateMatrix(Path file, ObjectNode tree) {
        // A run that was neither merged nor a shard did not have to say so.
        tree.putIfAbsent("parts", tree.arrayNode());
        if (tree.path("plan") instanceof ObjectNode plan && !plan.has("shard")) {
            plan.putObject("shard").put("index", 1).put("count", 1).putArray("others");
        }
        MatrixInfo old = Json.bind(file, tree, MatrixInfo.class);
        MatrixPlan plan = old.plan();
        Timing timing = Timing.fixed(plan.forks(), plan.warmupMillis(), plan.measureMillis());
        Function<List<MatrixGroup>, List<Group>> groups = each -> each.stream()
                .map(group -> new Group(
                        group.comparison(), group.queues(), group.jvmFlags(), group.timeLimitSeconds(), timing))
                .toList();
        Plan.Shard shard = new Plan.Shard(
                plan.shard().index(),
                plan.shard().count(),
                groups.apply(plan.shard().others()));
        return new RunInfo(
                RunKind.MATRIX,
                MIGRATED_VERSION,
                old.toolVersion(),
                old.build(),
                old.started(),
                old.machine(),
                new Plan(
                        plan.preset(),
                        Plan.Method.BLOCKS,
                        plan.seed(),
                        plan.subjects(),
                        plan.workloads(),
                        groups.apply(plan.groups()),
                        shard),
                old.parts());
    }

    private static RunInfo migrate(LatencyInfo old) {
        LatencyPlan plan = old.plan();
        List<SubjectInfo> subjects = plan.subjects().stream()
                .map(subject -> new SubjectInfo(
                        subject.name(), subject.ours() ? Role.LIBRARY : Role.PEER, subject.description()))
                .toList();
        List<WorkloadInfo> scenarios = plan.groups().stream()
                .map(group -> group.scenario().info(plan.load()))
                .toList();
        List<Group> groups = plan.groups().stream()
                .map(group -> new Group(
                        group.scenario().comparison(plan.load()),
                        group.subjects(),
                        Stream.concat(Collector.G1.jvmFlags(group.heapMegabytes()).stream(), plan.jvmFlags().stream())
                                .toList(),
                        plan.timeLimitSeconds(),
                        Timing.fixed(group.forks(), group.warmUpMillis(), group.measureMillis())))
                .toList();
        return new RunInfo(
                RunKind.LATENCY,
                MIGRATED_VERSION,
                old.toolVersion(),
                old.build(),
                old.started(),
                old.machine(),
                new Plan(plan.preset(), Plan.Method.BLOCKS, plan.seed(), subjects, scenarios, groups, Plan.Shard.WHOLE),
                List.of());
    }
}
