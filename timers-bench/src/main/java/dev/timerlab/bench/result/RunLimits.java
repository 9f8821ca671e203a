package dev.timerlab.bench.result;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Plan.Group;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What well-formed JSON must also satisfy to be a run. The upper bounds keep a report within memory. */
record RunLimits(Path file) {
    private static final int FORKS = 10_000;
    private static final int SUBJECTS = 500;
    private static final int COMPARISONS = 5_000;
    private static final int NAME_LENGTH = 1_000;
    private static final int POINTS = 10_000;

    void check(RunInfo info) {
        Plan plan = info.plan();
        List<Group> groups = plan.allGroups();

        require(
                info.machine().cores() >= 1 && info.machine().memoryBytes() >= 0,
                "the machine has no cores or no memory");

        require(
                plan.shard().index() >= 1
                        && plan.shard().index() <= plan.shard().count(),
                "the shard's index is not from 1 to its count");
        require(
                !groups.isEmpty() && groups.size() <= COMPARISONS,
                "the plan must have from 1 to " + COMPARISONS + " groups");
        require(
                groups.stream().map(Group::comparison).distinct().count() == groups.size(),
                "two groups have the same comparison");
        require(
                plan.subjects().size() <= SUBJECTS
                        && groups.stream()
                                        .flatMap(group -> group.queues().stream())
                                        .distinct()
                                        .count()
                                <= SUBJECTS,
                "the plan has over " + SUBJECTS + " subjects");
        groups.forEach(this::check);
        require(
                info.kind() == RunKind.MATRIX
                        || groups.stream()
                                .allMatch(group -> Scenario.find(
                                                group.comparison().workload())
                                        .isPresent()),
                "the plan has an unknown scenario");
    }

    void check(List<WorkloadProfile> profiles, Plan plan) {
        Set<String> planned = plan.allGroups().stream()
                .map(group -> group.comparison().workload())
                .collect(Collectors.toSet());
        for (WorkloadProfile profile : profiles) {
            require(planned.contains(profile.workload()), "it has a workload that is not in the plan of run.json");
            require(
                    profile.delays().size() + profile.live().size() <= POINTS,
                    "a workload has over " + POINTS + " points");
            require(
                    profile.size() >= 1
                            && Stream.of(profile.schedules(), profile.reschedules(), profile.cancels(), profile.fires())
                                    .allMatch(count -> count >= 0)
                            && profile.delays().stream().allMatch(bucket -> bucket.fromNs() >= 1 && bucket.count() >= 0)
                            && profile.live().stream().allMatch(point -> point.timeNs() >= 0 && point.timers() >= 0),
                    "sizes and delays must be at least 1, and counts and times at least 0");
        }
    }

    void check(CpuProfile profile) {
        require(
                DoubleStream.concat(
                                DoubleStream.of(profile.pausedShare()),
                                profile.hottest().stream().mapToDouble(CpuProfile.HotMethod::share))
                        .allMatch(share -> share >= 0 && share <= 1),
                "a share is not from 0 to 1");
    }

    private void check(Group group) {
        Comparison comparison = group.comparison();
        List<String> queues = group.queues();
        Timing timing = group.timing();
        require(timing.forks() >= 1 && timing.forks() <= FORKS, "forks must be from 1 to " + FORKS);
        require(timing.extraForks() >= 0 && timing.extraForks() <= FORKS, "extra forks must be from 0 to " + FORKS);
        require(
                timing.warmupMillis() >= 0 && timing.measureMillis() >= 0 && timing.margin() >= 0,
                "a warm-up, a measuring time or a margin is below zero");
        require(comparison.size() >= 1 && group.timeLimitSeconds() >= 1, "sizes and time limits must be at least 1");
        require(
                !queues.isEmpty() && Set.copyOf(queues).size() == queues.size(),
                "a group has no queue, or has the same queue twice");
        require(
                Stream.concat(queues.stream(), Stream.of(comparison.workload(), comparison.gc()))
                        .allMatch(name -> name.length() <= NAME_LENGTH),
                "a name has over " + NAME_LENGTH + " characters");
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new BadInputException(file + " is damaged: " + otherwise);
        }
    }
}
