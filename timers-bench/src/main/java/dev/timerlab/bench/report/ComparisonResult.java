package dev.timerlab.bench.report;

import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Status;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The cells of one comparison, in the order of the plan, with all that a report needs to show them.
 *
 * @param jdk the version of the JDK that it ran on
 * @param looks those of every subject in the run
 */
record ComparisonResult(RunInfo info, String jdk, Map<String, Look> looks, List<CellResult> cells, Ranking ranking) {
    private static final int MOST_WORKLOADS_NAMED = 4;

    /** All of a run's, by collector, JDK and workload as the plan lists them, and then by size. */
    static List<ComparisonResult> of(Run run) {
        RunInfo info = run.info();
        Map<String, Look> looks =
                Looks.of(info.kind(), run.cells().stream().map(CellResult::name).toList());
        List<ComparisonResult> all = run.byComparison().entrySet().stream()
                .map(same -> new ComparisonResult(
                        info,
                        info.partOf(same.getKey()).machine().jdk(),
                        looks,
                        same.getValue(),
                        Ranking.of(info.plan(), same.getValue())))
                .toList();
        return group(all, ComparisonResult::gc).stream()
                .flatMap(same -> group(same, ComparisonResult::jdk).stream())
                .flatMap(same -> group(same, ComparisonResult::workload).stream())
                .flatMap(same -> same.stream().sorted(Comparator.comparingInt(ComparisonResult::size)))
                .toList();
    }

    /** Those under the collector and JDK that have the most comparisons, or under the first of several such. */
    static List<ComparisonResult> ofMainRuntime(List<ComparisonResult> comparisons) {
        return group(comparisons, ComparisonResult::runtime).stream()
                .reduce((main, other) -> other.size() > main.size() ? other : main)
                .orElse(List.of());
    }

    /** Splits by a key, in the order of first appearance. */
    static <T> List<List<T>> group(List<T> items, Function<T, ?> key) {
        Map<Object, List<T>> groups =
                items.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
        return List.copyOf(groups.values());
    }

    /** The subjects of some comparisons, by role, so with the harness last. */
    static List<String> subjects(List<ComparisonResult> comparisons) {
        return comparisons.stream()
                .flatMap(comparison -> comparison.cells.stream())
                .map(CellResult::name)
                .distinct()
                .sorted(Comparator.comparing(name -> comparisons.get(0).role(name)))
                .toList();
    }

    /** Names the workloads of some comparisons, or the first few of many. */
    static String workloads(List<ComparisonResult> comparisons) {
        List<String> names =
                comparisons.stream().map(ComparisonResult::workload).distinct().toList();
        return names.size() <= MOST_WORKLOADS_NAMED + 1
                ? Units.list(names)
                : String.join(", ", names.subList(0, MOST_WORKLOADS_NAMED)) + " and "
                        + (names.size() - MOST_WORKLOADS_NAMED) + " others";
    }

    /** A subject's resolution in some comparisons. It has several only if its tick was tuned to each workload. */
    static String resolution(List<ComparisonResult> comparisons, String subject) {
        List<String> distinct = comparisons.stream()
                .flatMap(comparison -> comparison.cell(subject).map(comparison::resolution).stream())
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
        return distinct.size() > 1 ? "tuned tick" : String.join("", distinct);
    }

    /** Sentences on where a subject gave no result; empty if it always gave one. */
    static String failures(List<ComparisonResult> comparisons, String subject) {
        List<ComparisonResult> failed = comparisons.stream()
                .filter(each -> each.cell(subject).filter(Tables::hasProblem).isPresent())
                .toList();
        return failed.isEmpty()
                ? ""
                : subject + " gave no result in " + Units.count(failed.size(), "comparison") + ", on "
                        + workloads(failed) + ". The averages leave that out.";
    }

    /** Such as "3 forks" or "3 to 7 forks", over the cells that were timed; the planned number if none was. */
    static String forks(List<ComparisonResult> comparisons) {
        IntSummaryStatistics forks = comparisons.stream()
                .flatMapToInt(comparison -> IntStream.concat(
                        IntStream.of(comparison.ranking.timing().forks()),
                        comparison.timed().stream()
                                .mapToInt(cell -> cell.forks().size())))
                .summaryStatistics();
        return (forks.getMin() < forks.getMax() ? forks.getMin() + " to " : "")
                + Units.count(Math.max(0, forks.getMax()), "fork");
    }

    /** The metrics that at least one cell of some comparisons has a figure for. */
    static List<Metric> measured(List<ComparisonResult> comparisons, List<Metric> metrics) {
        return metrics.stream()
                .filter(metric -> comparisons.stream()
                        .flatMap(comparison -> comparison.cells.stream())
                        .anyMatch(cell -> cell.estimate(metric).isPresent()))
                .toList();
    }

    /** The comparison among only some of its cells; empty if none passes the test. */
    Optional<ComparisonResult> where(Predicate<Cell> wanted) {
        List<CellResult> kept =
                cells.stream().filter(result -> wanted.test(result.cell())).toList();
        return kept.isEmpty()
                ? Optional.empty()
                : Optional.of(new ComparisonResult(info, jdk, looks, kept, Ranking.of(info.plan(), kept)));
    }

    Comparison key() {
        return cells.get(0).cell().comparison();
    }

    String workload() {
        return key().workload();
    }

    int size() {
        return key().size();
    }

    String gc() {
        return key().gc();
    }

    /** Such as "G1, JDK 17.0.15". The cost of a write barrier depends on both, so neither is shown alone. */
    String runtime() {
        return key().collector() + ", JDK " + jdk;
    }

    /** Such as "hold, 1,000 timers, G1, JDK 17.0.15". */
    String label() {
        return (info.kind() == RunKind.LATENCY ? workload() : workload() + ", " + Units.count(size(), "timer")) + ", "
                + runtime();
    }

    /** Such as "hold at 1,000 timers". */
    String place() {
        return info.kind() == RunKind.LATENCY ? workload() : workload() + " at " + Units.count(size(), "timer");
    }

    /** What the page's filters know it by. */
    Map<String, String> tags() {
        return info.kind() == RunKind.LATENCY
                ? Map.of("scenario", workload())
                : Map.of("workload", workload(), "timers", Units.count(size()), "collector", key().collector());
    }

    /** The name of a chart's file: these parts, the collector, and the JDK if the run has several. */
    String chartName(String... parts) {
        return Figure.name(parts) + "_" + (hasOnlyJdk() ? Figure.name(gc()) : Figure.name(gc(), jdk));
    }

    /** Whether the whole run was made on its JDK. */
    boolean hasOnlyJdk() {
        return info.parts().stream().allMatch(part -> part.machine().jdk().equals(jdk));
    }

    Optional<CellResult> cell(String subject) {
        return cells.stream().filter(cell -> cell.name().equals(subject)).findFirst();
    }

    /** The cells that have figures, by role. Unlike the ranking, this includes the harness. */
    List<CellResult> timed() {
        return byRole().stream().filter(cell -> cell.status() == Status.OK).toList();
    }

    List<CellResult> byRole() {
        return cells.stream()
                .sorted(Comparator.comparing(cell -> role(cell.name())))
                .toList();
    }

    Role role(String subject) {
        return info.plan().roleOf(subject);
    }

    Look look(String subject) {
        return requireNonNull(looks.get(subject));
    }

    /** Empty before the cell's check. The harness has no resolution, and says what it is instead. */
    String resolution(CellResult cell) {
        Passes passes = cell.passes();
        if (role(cell.name()) == Role.HARNESS) {
            return "floor";
        }
        if (passes == null) {
            return "";
        }
        return cell.isExact()
                ? (passes.ordersTies() ? "exact" : "exact, ties unordered")
                : Units.duration((double) passes.resolutionNs());
    }

    /** Whether something else was using the machine. A plugin's queue shows nothing, since it may have slept. */
    boolean wasDisturbed() {
        return cells.stream().anyMatch(cell -> role(cell.name()) != Role.PLUGIN && cell.waitedForACore());
    }

    /** A cell's cost over the lowest; empty unless it is ranked. */
    Optional<Estimate> relative(CellResult cell) {
        return ranking.field().contains(cell)
                ? Optional.of(cell.over(ranking.field().get(0)))
                : Optional.empty();
    }

    /** How a cell stands to the best, or for the best itself, how it stands to the rest. Empty without a verdict. */
    Optional<Outcome> outcome(CellResult cell) {
        int place = ranking.field().indexOf(cell);
        return ranking.verdict()
                .filter(verdict -> place >= 0)
                .map(verdict -> place == 0
                        ? verdict
                        : ranking.outcome(cell, ranking.field().get(0)));
    }
}
