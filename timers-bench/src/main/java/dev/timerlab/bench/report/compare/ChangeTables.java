package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of a before-and-after page. */
final class ChangeTables {
    /** More rows than this start folded, to keep a pull request short. */
    private static final int ROWS_SHOWN = 30;

    private ChangeTables() {}

    /** The columns for drift are left out if no cell has any, as in a race. */
    static Table cells(String id, String title, boolean folded, List<Change> changes, Map<String, Look> looks) {
        List<Column<Change>> columns = new ArrayList<>(List.of(
                new Column<>(
                        "Subject",
                        change -> Value.subject(
                                change.cell().queue(),
                                Objects.requireNonNull(looks.get(change.cell().queue())))),
                Column.text("Workload", change -> change.cell().comparison().workload()),
                Column.count("Timers", change -> change.cell().comparison().size()),
                Column.text("Collector", change -> change.cell().comparison().collector()),
                new Column<>("Verdict", change -> verdict(change.verdict())),
                new Column<>("Before, ns", change -> cost(change.before())),
                new Column<>("After, ns", change -> cost(change.after())),
                new Column<>(
                        "Ratio",
                        change -> ratio(change.ratio()
                                .map(net -> net.value() * change.drift().orElse(1.0))))));
        if (changes.stream().anyMatch(change -> change.drift().isPresent())) {
            columns.add(new Column<>("Drift", change -> ratio(change.drift())));
            columns.add(new Column<>("Net ratio", change -> ratio(change.ratio().map(Estimate::value))));
        }
        columns.add(new Column<>("95% interval", change -> interval(change.ratio())));
        List<Change> sorted =
                changes.stream().sorted(Comparator.comparing(Change::verdict)).toList();
        return Table.of(id, title, folded || changes.size() > ROWS_SHOWN, sorted, columns);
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
        Set<Cell> shared = CellPair.finished(other).keySet();
        Map<Comparison, String> subjects = CellPair.finished(run).keySet().stream()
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
                ? Value.number(result.cost().value(), Units.number(result.cost().value()))
                : Value.text(result.status().label());
    }

    private static Value verdict(ChangeVerdict verdict) {
        return Value.text(verdict.label()).strongIf(verdict.isRegression());
    }

    private static Value ratio(Optional<Double> ratio) {
        return ratio.map(value -> Value.number(value, Units.ratio(value) + "×")).orElse(Value.BLANK);
    }

    private static Value interval(Optional<Estimate> ratio) {
        return ratio.filter(Estimate::hasInterval)
                .map(range -> Value.number(range.low(), Units.ratio(range.low()) + " to " + Units.ratio(range.high())))
                .orElse(Value.BLANK);
    }
}
