package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.Status;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of a comparison of two runs. */
final class ChangeTables {
    /** More rows than this start folded, to keep a pull request short. */
    private static final int ROWS_SHOWN = 30;

    private ChangeTables() {}

    static Table cells(String id, String title, boolean folded, List<Change> changes, Map<String, Look> looks) {
        List<List<Value>> rows = changes.stream()
                .sorted(Comparator.comparing(Change::call))
                .map(change -> List.of(
                        Value.subject(
                                change.cell().queue(),
                                Objects.requireNonNull(looks.get(change.cell().queue()))),
                        Value.text(change.cell().comparison().workload()),
                        Value.count(change.cell().comparison().size()),
                        Value.text(change.cell().comparison().collector()),
                        change.call().isRegression()
                                ? Value.sentence(change.call().label(), "", List.of())
                                : Value.text(change.call().label()),
                        cost(change.before()),
                        cost(change.after()),
                        ratio(
                                change.ratio().isPresent()
                                        ? OptionalDouble.of(change.ratio().value())
                                        : OptionalDouble.empty()),
                        interval(change.ratio()),
                        ratio(change.drift())))
                .toList();
        return new Table(
                id,
                title,
                folded || rows.size() > ROWS_SHOWN,
                List.of(
                        "Subject",
                        "Workload",
                        "Timers",
                        "Collector",
                        "Verdict",
                        "Before, ns",
                        "After, ns",
                        "Ratio",
                        "95% interval",
                        "Drift"),
                rows);
    }

    /** The cells that are finished in one run, and absent or pending in the other. */
    static Table unmatched(Run before, Run after) {
        List<List<Value>> rows = Stream.concat(only("before", before, after), only("after", after, before))
                .toList();
        return new Table(
                "unmatched",
                "Cells in only one run",
                rows.size() > ROWS_SHOWN,
                List.of("Only", "Comparison", "Subjects"),
                rows);
    }

    private static Stream<List<Value>> only(String side, Run run, Run other) {
        Set<Cell> shared = Changes.finished(other).keySet();
        Map<Comparison, String> subjects = Changes.finished(run).keySet().stream()
                .filter(cell -> !shared.contains(cell))
                .collect(Collectors.groupingBy(
                        Cell::comparison,
                        LinkedHashMap::new,
                        Collectors.mapping(Cell::queue, Collectors.joining(", "))));
        return subjects.entrySet().stream()
                .map(row -> List.of(Value.text(side), Value.text(row.getKey().label()), Value.text(row.getValue())));
    }

    private static Value cost(CellResult result) {
        return result.status() == Status.OK
                ? Value.number(result.cost().value(), Words.number(result.cost().value()))
                : Value.text(result.status().label());
    }

    private static Value ratio(OptionalDouble ratio) {
        return ratio.isPresent()
                ? Value.number(ratio.getAsDouble(), Words.ratio(ratio.getAsDouble()) + "×")
                : Value.text("");
    }

    private static Value interval(Mark ratio) {
        return ratio.low() < ratio.high()
                ? Value.number(ratio.low(), Words.ratio(ratio.low()) + " to " + Words.ratio(ratio.high()))
                : Value.text("");
    }
}
