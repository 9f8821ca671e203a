package dev.timerlab.bench.report;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.Status;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The entries of one comparison, in the order of the plan. */
record Contest(Comparison comparison, List<Entry> entries, int forks) {
    private static final int FORKS_TO_JUDGE = 3;

    /** All of a run's, by collector and workload as the plan lists them, and then by size. */
    static List<Contest> of(Run run) {
        Plan plan = run.info().plan();
        Map<String, Look> looks = Looks.of(
                run.cells().stream().map(result -> result.cell().queue()).toList());
        List<Entry> entries = run.cells().stream()
                .map(result -> new Entry(
                        result,
                        plan.roleOf(result.cell().queue()),
                        Objects.requireNonNull(looks.get(result.cell().queue()))))
                .toList();
        List<Contest> contests = group(entries, entry -> entry.result().cell().comparison()).stream()
                .map(same -> new Contest(same.get(0).result().cell().comparison(), same, plan.forks()))
                .toList();
        return group(contests, Contest::collector).stream()
                .flatMap(same -> group(same, Contest::workload).stream())
                .flatMap(same -> same.stream().sorted(Comparator.comparingInt(Contest::size)))
                .toList();
    }

    /** Splits by a key, in the order of first appearance. */
    static <T> List<List<T>> group(List<T> items, Function<T, ?> key) {
        Map<Object, List<T>> groups =
                items.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
        return List.copyOf(groups.values());
    }

    /** Each subject's entries in some contests, with the harness last. */
    static List<List<Entry>> bySubject(List<Contest> contests) {
        return group(
                contests.stream()
                        .flatMap(contest -> contest.entries.stream())
                        .sorted(Comparator.comparing(Entry::role))
                        .toList(),
                Entry::name);
    }

    String workload() {
        return comparison.workload();
    }

    int size() {
        return comparison.size();
    }

    String collector() {
        return comparison.collector();
    }

    String label() {
        return comparison.label();
    }

    Optional<Entry> entry(String subject) {
        return entries.stream().filter(entry -> entry.name().equals(subject)).findFirst();
    }

    List<Entry> timed() {
        return entries.stream().filter(Entry::timed).toList();
    }

    /** Cheapest first. */
    List<Entry> ranking() {
        return entries.stream()
                .filter(Entry::ranked)
                .sorted(Comparator.comparingDouble(entry -> entry.cost().value()))
                .toList();
    }

    /** An entry's cost over the lowest; empty unless it is ranked. */
    Optional<Estimate> relative(Entry entry) {
        return entry.ranked() ? Optional.of(entry.over(ranking().get(0))) : Optional.empty();
    }

    boolean enoughForks() {
        return forks >= FORKS_TO_JUDGE;
    }

    boolean finished() {
        return entries.stream().noneMatch(entry -> entry.status() == Status.PENDING && entry.role() != Role.HARNESS);
    }
}
