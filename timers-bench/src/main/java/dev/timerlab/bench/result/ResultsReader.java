package dev.timerlab.bench.result;

import dev.timerlab.bench.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads {@code results.csv} against its plan. Rows and columns may come in any order, among empty or extra ones. */
final class ResultsReader {
    private static final CSVFormat FORMAT = CSVFormat.DEFAULT
            .builder()
            .setIgnoreEmptyLines(false)
            .setIgnoreSurroundingSpaces(true)
            .get();

    private final Path file;
    private final Plan plan;
    private final Set<Cell> planned;
    private final Map<Column, Integer> positions = new EnumMap<>(Column.class);
    private final Map<Cell, CellResult> found = new HashMap<>();

    ResultsReader(Path file, Plan plan) {
        this.file = file;
        this.plan = plan;
        this.planned = Set.copyOf(plan.cells());
    }

    /** One result for each cell of the plan, in its order. A cell whose row was deleted is pending. */
    List<CellResult> read(String text) {
        long line = 1;
        try (CSVParser parser = CSVParser.parse(text, FORMAT)) {
            for (CSVRecord row : parser) {
                if (!row.stream().allMatch(String::isBlank)) {
                    if (positions.isEmpty()) {
                        readHeader(row);
                    } else {
                        readRow(row);
                    }
                }
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (IllegalArgumentException problem) {
            throw new BadInputException(file + ", line " + line + ": " + problem.getMessage(), problem);
        } catch (IOException | UncheckedIOException problem) {
            throw new BadInputException(
                    file + ", line " + line + ": a quoted field is not closed, or not followed by a comma", problem);
        }
        if (found.isEmpty() && !planned.isEmpty()) {
            throw new BadInputException(
                    file + " has no row for " + describe(plan.cells().get(0)) + ", or for any other cell");
        }
        return plan.cells().stream()
                .map(cell -> found.getOrDefault(cell, CellResult.pending(cell)))
                .toList();
    }

    private void readHeader(CSVRecord row) {
        List<String> names =
                row.stream().map(name -> name.strip().toLowerCase(Locale.ROOT)).toList();
        if (names.size() == 1 && (names.get(0).contains(";") || names.get(0).contains("\t"))) {
            throw new IllegalArgumentException(
                    "semicolons or tabs separate its fields; save it with commas and decimal points");
        }
        for (Column column : Column.values()) {
            int position = names.indexOf(column.header());
            if (position < 0) {
                throw new IllegalArgumentException(
                        "no column is named " + column.header() + " in this row, which must be the header");
            }
            if (position != names.lastIndexOf(column.header())) {
                throw new IllegalArgumentException("two columns are named " + column.header());
            }
            positions.put(column, position);
        }
    }

    private void readRow(CSVRecord row) {
        Map<Column, String> fields = new EnumMap<>(Column.class);
        positions.forEach((column, position) -> {
            if (position >= row.size()) {
                throw new IllegalArgumentException("the row ends before its column " + column.header());
            }
            fields.put(column, row.get(position));
        });
        CellResult result = new ResultRow(fields).parse(plan.forks());
        if (!planned.contains(result.cell())) {
            throw new IllegalArgumentException(describe(result.cell()) + " is not in the plan of run.json");
        }
        if (found.put(result.cell(), result) != null) {
            throw new IllegalArgumentException("a second row for " + describe(result.cell()));
        }
    }

    private static String describe(Cell cell) {
        Comparison comparison = cell.comparison();
        return String.format(
                        Locale.ROOT,
                        "%.200s on %.200s at %d under %.200s",
                        cell.queue(),
                        comparison.workload(),
                        comparison.size(),
                        comparison.gc())
                .replaceAll("\\p{Cc}", " ");
    }
}
