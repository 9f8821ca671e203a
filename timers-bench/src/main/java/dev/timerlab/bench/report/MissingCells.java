package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Names the cells that a run still lacks, one comparison at a time. */
public final class MissingCells {
    private MissingCells() {}

    /** Lines for a terminal; empty if nothing is missing. */
    public static String text(Run run) {
        List<Cell> missing = run.missing();
        if (missing.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder("Missing: " + Units.count(missing.size(), "cell")
                + ", not finished or in a shard that was not given.\n");
        for (List<Cell> same : group(missing, Cell::comparison)) {
            Comparison comparison = same.get(0).comparison();
            String label = run.info().kind() == RunKind.LATENCY ? comparison.workload() : comparison.label();
            text.append("  ")
                    .append(Terminal.oneLine(label + ": " + subjects(same)))
                    .append('\n');
        }
        return text.toString();
    }

    static Table table(Run run) {
        List<Column<List<Cell>>> columns = new ArrayList<>();
        Tables.keyColumns(run.info().kind())
                .forEach(column -> columns.add(column.from(same -> same.get(0).comparison())));
        columns.add(Column.text("Subjects", MissingCells::subjects));
        return Table.of("missing", "Missing cells", false, group(run.missing(), Cell::comparison), columns);
    }

    private static String subjects(List<Cell> cells) {
        return cells.stream().map(Cell::queue).collect(Collectors.joining(", "));
    }
}
