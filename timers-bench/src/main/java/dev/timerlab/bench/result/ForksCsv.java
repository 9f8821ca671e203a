package dev.timerlab.bench.result;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes a matrix run's {@code forks.csv}, which has each fork's own figures and its raw slices. */
final class ForksCsv {
    private static final List<Metric> METRICS = Metric.ofForks(RunKind.MATRIX).stream()
            .filter(metric -> metric != Metric.NS_PER_OP)
            .toList();
    private static final String ROUND = "round";
    private static final String SLICES = "slices_ns";

    private record Key(Cell cell, int round) {}

    private ForksCsv() {}

    static String write(Run run) {
        List<List<Object>> rows = new ArrayList<>();
        for (CellResult result : run.cells()) {
            for (int round = 1; round <= result.forks().size(); round++) {
                Fork fork = result.forks().get(round - 1);
                List<Object> row = new ArrayList<>(ResultsCsv.fields(result.cell()));
                row.add(round);
                row.addAll(Spreadsheet.fields(fork.figures(), METRICS));
                row.add(fork.slices());
                rows.add(row);
            }
        }
        return Spreadsheet.csv(header(METRICS), rows);
    }

    /**
     * Adds this file's details to the forks that {@code results.csv} has. Other rows are passed over: a run that was
     * killed between the two files leaves some.
     */
    static List<CellResult> addTo(List<CellResult> cells, Path file) {
        Map<Key, Fork> details = new HashMap<>();
        CsvTable.read(
                file,
                header(List.of()),
                row -> details.put(
                        new Key(ResultsCsv.cell(row), row.whole(ROUND)),
                        new Fork(row.figures(METRICS), row.numbers(SLICES))));
        return cells.stream()
                .map(result ->
                        result.withForks(IntStream.range(0, result.forks().size())
                                .mapToObj(index -> joined(
                                        result.forks().get(index), details.get(new Key(result.cell(), index + 1))))
                                .toList()))
                .toList();
    }

    private static Fork joined(Fork fork, @Nullable Fork details) {
        if (details == null) {
            return fork;
        }
        Map<Metric, Double> figures = new HashMap<>(details.figures());
        figures.putAll(fork.figures());
        return new Fork(figures, details.slices());
    }

    private static List<String> header(List<Metric> metrics) {
        return Stream.of(
                        ResultsCsv.CELL_COLUMNS,
                        List.of(ROUND),
                        metrics.stream().map(Metric::column).toList(),
                        List.of(SLICES))
                .flatMap(List::stream)
                .toList();
    }
}
