package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Merge;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The tables of figures that the README and the manual quote from stored runs. A block lies between the lines
 * {@code <!-- figures: NAME RUN_DIR... -->} and {@code <!-- end -->}, and its folders are relative to the repository.
 * All but {@code setups} merge their runs, and show the collector and JDK that have the most comparisons.
 *
 * <ul>
 *   <li>{@code headline}: the default queue against the best peers by size, and the comparisons that it loses.
 *   <li>{@code ratios}: those speed-ups by workload and size.
 *   <li>{@code costs}: every subject's ns per operation by workload. A number among the folders gives the size.
 *   <li>{@code setups}: the mean speed-ups of each run and collector, over the comparisons that all share.
 *   <li>{@code latency}: the main figures of each subject of a latency run.
 * </ul>
 */
record StudyFigures(Path root) {
    private static final Pattern OPENING = Pattern.compile("(?m)^<!-- figures:");
    private static final Pattern BLOCK = Pattern.compile("(?ms)^(<!-- figures: ([^\\n]*) -->)$.*?^(<!-- end -->)$");

    /** The page with every block brought up to date. */
    String refreshed(String page) {
        if (OPENING.matcher(page).results().count()
                != BLOCK.matcher(page).results().count()) {
            throw new IllegalArgumentException("a block of figures is malformed, or lacks its line <!-- end -->");
        }
        return BLOCK.matcher(page)
                .replaceAll(block -> Matcher.quoteReplacement(
                        block.group(1) + "\n\n" + markdown(block.group(2)) + "\n" + block.group(3)));
    }

    String markdown(String request) {
        List<String> words = List.of(request.strip().split(" +", -1));
        List<Integer> sizes = words.stream()
                .filter(StudyFigures::isNumber)
                .map(Integer::valueOf)
                .toList();
        List<Path> dirs = words.stream()
                .skip(1)
                .filter(word -> !isNumber(word))
                .map(root::resolve)
                .toList();
        if (dirs.isEmpty() || sizes.size() != (words.get(0).equals("costs") ? 1 : 0)) {
            throw new IllegalArgumentException(
                    "'" + request + "' needs a run's folder, and a size if and only if it is for costs");
        }
        return switch (words.get(0)) {
            case "headline" -> headline(Recommendation.of(load(dirs)).speedups());
            case "ratios" -> ratios(Recommendation.of(load(dirs)));
            case "costs" -> costs(Recommendation.of(load(dirs)).comparisons(), sizes.get(0));
            case "setups" ->
                markdown(SpeedupTables.bySetup(dirs.stream()
                        .flatMap(dir -> group(load(List.of(dir)), ComparisonResult::runtime).stream())
                        .toList()));
            case "latency" -> {
                Run run = new Merge(dirs).run();
                yield markdown(new LatencyPage(run.info().plan(), ComparisonResult.of(run)).services());
            }
            default -> throw new IllegalArgumentException("there are no figures named " + words.get(0));
        };
    }

    /** A loss to an exact peer is listed once, though that peer may be the best of any kind too. */
    private static String headline(List<Speedups> speedups) {
        List<Speedup> losses = speedups.stream()
                .flatMap(each -> each.with(Outcome.SLOWER).stream())
                .distinct()
                .toList();
        String list = group(losses, loss -> loss.rival().name()).stream()
                .map(same -> "- To `" + same.get(0).rival().name() + "` ("
                        + ComparisonResult.resolution(
                                same.stream().map(Speedup::comparison).toList(),
                                same.get(0).rival().name())
                        + "): "
                        + group(same, loss -> loss.comparison().workload()).stream()
                                .map(StudyFigures::losses)
                                .collect(Collectors.joining("; "))
                        + ".\n")
                .collect(Collectors.joining());
        return markdown(SpeedupTables.bySize(speedups)) + "\n`"
                + speedups.get(0).subject() + "` loses "
                + (losses.isEmpty()
                        ? "no comparison.\n"
                        : "at these numbers of live timers, with its speed-up in parentheses:\n\n" + list);
    }

    private static String losses(List<Speedup> ofOneWorkload) {
        return "`" + ofOneWorkload.get(0).comparison().workload() + "` at "
                + Units.list(ofOneWorkload.stream()
                        .map(loss -> Units.count(loss.comparison().size()) + " ("
                                + SpeedupTables.ratio(loss).words() + ")")
                        .toList());
    }

    private static String ratios(Recommendation recommendation) {
        List<ComparisonResult> comparisons = recommendation.comparisons();
        List<String> tables = new ArrayList<>();
        for (Speedups speedups : recommendation.speedups()) {
            List<Column<List<ComparisonResult>>> columns = new ArrayList<>();
            columns.add(Column.text("Workload", same -> same.get(0).workload()));
            comparisons.stream()
                    .map(ComparisonResult::size)
                    .distinct()
                    .sorted()
                    .forEach(size -> columns.add(new Column<>(
                            Units.count(size, "timer"),
                            same -> same.stream()
                                    .filter(each -> each.size() == size)
                                    .flatMap(each -> speedups.in(each).stream())
                                    .map(StudyFigures::ratio)
                                    .findFirst()
                                    .orElse(Value.BLANK))));
            tables.add("The speed-up of `" + speedups.subject() + "` over " + speedups.rival() + ":\n\n"
                    + markdown(Table.of("", "", false, group(comparisons, ComparisonResult::workload), columns)));
        }
        return String.join("\n", tables)
                + "\nA loss is in bold, ≈ marks a tie, and ? marks a comparison that is undecided.\n";
    }

    private static Value ratio(Speedup speedup) {
        Value ratio = SpeedupTables.ratio(speedup);
        return switch (speedup.outcome()) {
            case EQUIVALENT -> Value.number(speedup.ratio().value(), "≈ " + ratio.words());
            case UNDECIDED -> Value.number(speedup.ratio().value(), "? " + ratio.words());
            case FASTER, SLOWER -> ratio;
        };
    }

    private static String costs(List<ComparisonResult> all, int size) {
        List<ComparisonResult> comparisons =
                all.stream().filter(each -> each.size() == size).toList();
        List<Column<String>> columns = new ArrayList<>(List.of(
                Column.text("Subject", name -> name),
                Column.text("Resolution", name -> ComparisonResult.resolution(comparisons, name))));
        comparisons.forEach(each -> columns.add(new Column<>(
                each.workload(),
                name -> each.cell(name)
                        .map(cell ->
                                Tables.headline(Metric.NS_PER_OP).get(0).value().apply(new Tables.Row(each, cell)))
                        .orElse(Value.BLANK))));
        return markdown(Table.of("", "", false, ComparisonResult.subjects(comparisons), columns));
    }

    private static String markdown(Table table) {
        if (table.rows().isEmpty()) {
            throw new IllegalArgumentException(
                    "the runs have no figures for a table with the columns " + table.header());
        }
        return table.markdown();
    }

    private static List<ComparisonResult> load(List<Path> dirs) {
        return ComparisonResult.of(new Merge(dirs).run());
    }

    private static boolean isNumber(String word) {
        return word.matches("\\d+");
    }
}
