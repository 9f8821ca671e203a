package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Run;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names the cells that a run still lacks, a comparison at a time. */
public final class Missing {
    private Missing() {}

    /** Lines for a terminal; empty if nothing is missing. */
    public static String text(Run run) {
        List<Cell> missing = run.missing();
        return missing.isEmpty()
                ? ""
                : Contest.group(missing, Cell::comparison).stream()
                        .map(same ->
                                "  " + Words.oneLine(same.get(0).comparison().label() + ": " + queues(same)) + "\n")
                        .collect(Collectors.joining(
                                "",
                                "Missing: " + Words.count(missing.size(), "cell")
                                        + ", not finished or in a shard that was not given.\n",
                                ""));
    }

    static Table table(Run run) {
        List<List<Value>> rows = Contest.group(run.missing(), Cell::comparison).stream()
                .map(same -> Stream.concat(Tables.place(same.get(0).comparison()), Stream.of(Value.text(queues(same))))
                        .toList())
                .toList();
        return new Table(
                "missing", "Missing cells", false, List.of("Workload", "Timers", "Collector", "Subjects"), rows);
    }

    private static String queues(List<Cell> cells) {
        return cells.stream().map(Cell::queue).collect(Collectors.joining(", "));
    }
}
