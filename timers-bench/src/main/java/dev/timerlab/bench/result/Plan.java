package dev.timerlab.bench.result;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.WorkloadInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a run is to measure. A run is resumed only with an equal plan.
 *
 * @param preset the preset that the options started from
 * @param seed what the loads' random numbers derive from
 * @param groups in running order; a shard has only its own
 */
public record Plan(
        String preset,
        Method method,
        long seed,
        List<SubjectInfo> subjects,
        List<WorkloadInfo> workloads,
        List<Group> groups,
        Shard shard) {

    /** How the JVMs of a comparison share the machine. Figures from different methods are not comparable. */
    public enum Method {
        /** Latency runs use this. So did the matrix in format 1, where no collection was forced or provoked. */
        BLOCKS("one JVM after another"),
        TURNS("live JVMs that take turns, in an aged heap");

        private final String description;

        Method(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }

    /**
     * Which part of a larger plan this is.
     *
     * @param index from 1 to {@code count}
     * @param others the groups of the other shards, by which a report knows what is missing
     */
    public record Shard(int index, int count, List<Group> others) {
        public static final Shard WHOLE = new Shard(1, 1, List.of());
    }

    /** A comparison, its subjects, and the flags and the time limit of each of its JVMs. */
    public record Group(
            Comparison comparison, List<String> queues, List<String> jvmFlags, int timeLimitSeconds, Timing timing) {
        public List<Cell> cells() {
            return queues.stream().map(queue -> new Cell(queue, comparison)).toList();
        }

        /** Each round, counted from 0, starts one subject further on, so that none is always first. */
        public List<Cell> cellsInOrderOf(int round) {
            List<Cell> order = new ArrayList<>(cells());
            Collections.rotate(order, -round);
            return order;
        }
    }

    /** Shard {@code index} of {@code count}, counted from 1, of this whole plan. */
    public Plan shard(int index, int count, Predicate<Group> mine) {
        return new Plan(
                preset,
                method,
                seed,
                subjects,
                workloads,
                groups.stream().filter(mine).toList(),
                new Shard(index, count, groups.stream().filter(mine.negate()).toList()));
    }

    /** Its own groups, and then those of the other shards. */
    public List<Group> allGroups() {
        return Stream.concat(groups.stream(), shard.others().stream()).toList();
    }

    /** The group of a comparison that is in this plan. */
    public Group groupOf(Comparison comparison) {
        return allGroups().stream()
                .filter(group -> group.comparison().equals(comparison))
                .findFirst()
                .orElseThrow();
    }

    /** How it measures, as named values in words. Costs compare fairly only where these agree. */
    public Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("method", method.description());
        facts.put("forks", distinct(timing -> Integer.toString(timing.forks())));
        facts.put("warm-up", distinct(timing -> timing.warmupMillis() + " ms"));
        facts.put("measuring time", distinct(timing -> timing.measureMillis() + " ms"));
        facts.put("seed", Long.toString(seed));
        workloads.forEach(workload -> facts.put("workload " + workload.name(), workload.shape()));
        return facts;
    }

    /** The role of a subject. One that is not described counts as the library's. */
    public Role roleOf(String subject) {
        return subjects.stream()
                .filter(info -> info.name().equals(subject))
                .map(SubjectInfo::role)
                .findFirst()
                .orElse(Role.LIBRARY);
    }

    public List<Cell> cells() {
        return groups.stream().flatMap(group -> group.cells().stream()).toList();
    }

    private String distinct(Function<Timing, String> fact) {
        return allGroups().stream()
                .map(Group::timing)
                .map(fact)
                .distinct()
                .sorted()
                .collect(Collectors.joining(" or "));
    }
}
