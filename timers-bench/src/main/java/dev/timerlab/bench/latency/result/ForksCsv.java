package dev.timerlab.bench.latency.result;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.latency.result.LatencyPlan.Group;
import dev.timerlab.bench.result.Spreadsheet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads and writes {@code latency.csv}, which has a row for each fork, in the order in which they ran. */
final class ForksCsv {
    private static final List<String> HEADER = Stream.concat(
                    Stream.of("scenario", "subject", "round", "status", "detail"),
                    Arrays.stream(Metric.values()).map(Metric::column))
            .toList();
    private static final List<Ending> ENDINGS = List.copyOf(EnumSet.complementOf(EnumSet.of(Ending.PENDING)));
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}(\\.\\d{1,40})?([eE]-?0?\\d)?");
    private static final CSVFormat FORMAT = CSVFormat.DEFAULT
            .builder()
            .setHeader()
            .setAllowMissingColumnNames(true)
            .setTrim(true)
            .get();

    private ForksCsv() {}

    static void write(Path file, List<Fork> forks) {
        WholeFiles.write(
                file, Spreadsheet.csv(HEADER, forks.stream().map(ForksCsv::row).toList()));
    }

    static LatencyRun read(Path file, LatencyRun.Info info) {
        LatencyRun run = new LatencyRun(info, List.of());
        try (CSVParser rows = CSVParser.parse(WholeFiles.read(file), FORMAT)) {
            for (String column : HEADER) {
                if (rows.getHeaderNames().stream().filter(column::equals).count() != 1) {
                    throw new BadInputException(file + " is damaged: its first line must name the column " + column
                            + " once, between commas; a spreadsheet may have saved it in another form");
                }
            }
            for (CSVRecord row : rows) {
                try {
                    if (!row.stream().allMatch(String::isEmpty)) {
                        run = run.with(fork(row, run));
                    }
                } catch (IllegalArgumentException fault) {
                    throw new BadInputException(
                            file + ", line " + rows.getCurrentLineNumber() + ", is damaged: " + fault.getMessage());
                }
            }
        } catch (IOException | UncheckedIOException problem) {
            throw new BadInputException(file + " is damaged: a quotation mark is out of place", problem);
        }
        return run;
    }

    private static List<Object> row(Fork fork) {
        List<Object> row = new ArrayList<>(List.of(
                fork.scenario().label(),
                fork.subject(),
                fork.round(),
                fork.ending().label(),
                fork.detail()));
        for (Metric metric : Metric.values()) {
            Double figure = fork.figures().get(metric);
            row.add(figure == null ? "" : figure);
        }
        return row;
    }

    private static Fork fork(CSVRecord row, LatencyRun soFar) {
        require(row.isConsistent(), "it has not as many fields as the first line");
        Group group = oneOf(
                row, "scenario", soFar.plan().groups(), each -> each.scenario().label());
        Cell cell = soFar.cell(group, oneOf(row, "subject", group.subjects(), name -> name));
        int round = cell.forks().size() + 1;
        require(
                cell.ending() == Ending.PENDING && row.get("round").equals(Integer.toString(round)),
                "round '" + row.get("round") + "' of " + cell.subject() + " is repeated, out of order or not planned");
        Ending ending = oneOf(row, "status", ENDINGS, Ending::label);
        Map<Metric, Double> figures = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            String text = row.get(metric.column());
            if (!text.isEmpty()) {
                require(NUMBER.matcher(text).matches(), metric.column() + " cannot be '" + text + "'");
                figures.put(metric, Double.valueOf(text));
            }
        }
        Metric headline = group.scenario().headline();
        require(ending != Ending.OK || figures.containsKey(headline), headline.column() + " is missing");
        return new Fork(group.scenario(), cell.subject(), round, ending, row.get("detail"), figures);
    }

    private static <T> T oneOf(CSVRecord row, String column, List<T> choices, Function<T, String> label) {
        return choices.stream()
                .filter(choice -> label.apply(choice).equals(row.get(column)))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException(column + " cannot be '" + row.get(column) + "' in this run"));
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
