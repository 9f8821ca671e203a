package dev.timerlab.bench.result;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.WorkloadInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a run is to measure. A run is resumed only with an equal plan.
 *
 * @param preset the preset that the options started from
 * @param forks JMH forks a cell
 * @param warmupMillis the least warm-up of a fork
 * @param measureMillis the least measurement of a fork
 * @param seed what every workload's random numbers derive from
 * @param groups in running order; of a shard, only its own
 */
public record Plan(
        String preset,
        int forks,
        int warmupMillis,
        int measureMillis,
        long seed,
        List<SubjectInfo> subjects,
        List<WorkloadInfo> workloads,
        List<Group> groups,
        Shard shard) {

    /** A whole plan. */
    public Plan(
            String preset,
            int forks,
            int warmupMillis,
            int measureMillis,
            long seed,
            List<SubjectInfo> subjects,
            List<WorkloadInfo> workloads,
            List<Group> groups) {
        this(preset, forks, warmupMillis, measureMillis, seed, subjects, workloads, groups, Shard.WHOLE);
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
    public record Group(Comparison comparison, List<String> queues, List<String> jvmFlags, int timeLimitSeconds) {
        public List<Cell> cells() {
            return queues.stream().map(queue -> new Cell(queue, comparison)).toList();
        }
    }

    /** Shard {@code index} of {@code count}, counted from 1, of this whole plan. */
    public Plan shard(int index, int count, Predicate<Group> mine) {
        return new Plan(
                preset,
                forks,
                warmupMillis,
                measureMillis,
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

    /** How it measures, as named values in words. Costs compare fairly only where these agree. */
    public Map<String, String> method() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("forks", Integer.toString(forks));
        facts.put("warm-up", warmupMillis + " ms");
        facts.put("measuring time", measureMillis + " ms");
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
}
