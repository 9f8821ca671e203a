package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Headlines;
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
 *   <li>{@code headline}: the report's rows for exact and for late timers, and the comparisons that each loses.
 *   <li>{@code ratios}: those speed-ups by workload and size.
 *   <li>{@code costs}: every subject's ns per operation by workload. A number among the folders gives the size.
 *   <li>{@code pauses}: the default queue's longest turns and its memory by workload, at a size that is given likewise.
 *   <li>{@code setups}: the mean speed-ups of each run and collector, over the comparisons that all share.
 *   <li>{@code latency}: the main figures of each subject of a latency run.
 *   <li>{@code firing}: each subject's CPU time per timer in the scenarios of a latency run that fire timers.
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
        if (dirs.isEmpty() || sizes.size() != (List.of("costs", "pauses").contains(words.get(0)) ? 1 : 0)) {
            throw new IllegalArgumentException(
                    "'" + request + "' needs a run's folder, and a size if and only if it is for costs or pauses");
        }
        return switch (words.get(0)) {
            case "headline" -> headline(Recommendation.of(load(dirs)).decisions());
            case "ratios" -> ratios(Recommendation.of(load(dirs)));
            case "costs" -> costs(atSize(dirs, sizes.get(0)));
            case "pauses" -> pauses(atSize(dirs, sizes.get(0)));
            case "firing" -> firing(load(dirs));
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

    private static String headline(List<Decision> decisions) {
        List<Decision> measured =
                decisions.stream().filter(row -> !row.speedups().isEmpty()).toList();
        List<Column<Decision>> columns = List.of(
                Column.text("For", Decision::timers),
                new Column<>("Java", row -> Value.code(row.java())),
                Column.text("Against", row -> row.speedups().rival()),
                new Column<>(
                        "Geometric mean",
                        row -> Tables.ratio(row.speedups().mean()).strongIf(true)),
                Column.text("Worst cell", row -> worst(row.speedups().worst())));
        return markdown(Table.of("", "", false, measured, columns)) + "\n"
                + measured.stream().map(StudyFigures::exceptions).collect(Collectors.joining());
    }

    private static String worst(Speedup worst) {
        return Tables.ratio(worst.ratio().value()).words() + " on "
                + worst.comparison().place();
    }

    /** An item of a list, which names every loss. */
    private static String exceptions(Decision row) {
        Speedups speedups = row.speedups();
        List<Speedup> lost = speedups.with(Outcome.SLOWER);
        return "- **" + row.timers() + ":** `" + speedups.subject() + "` " + speedups.lossCount() + "."
                + group(lost, loss -> loss.rival().name()).stream()
                        .map(same -> " It loses to `" + same.get(0).rival().name() + "` on "
                                + group(same, loss -> loss.comparison().workload()).stream()
                                        .map(StudyFigures::losses)
                                        .collect(Collectors.joining("; "))
                                + ".")
                        .collect(Collectors.joining())
                + "\n";
    }

    private static String losses(List<Speedup> ofOneWorkload) {
        return "`" + ofOneWorkload.get(0).comparison().workload() + "` at "
                + Units.list(ofOneWorkload.stream()
                        .map(loss -> Units.count(loss.comparison().size(), "timer") + " ("
                                + SpeedupTables.ratio(loss).words() + ")")
                        .toList());
    }

    private static String ratios(Recommendation recommendation) {
        List<String> tables = new ArrayList<>();
        for (Speedups speedups : recommendation.speedups()) {
            List<ComparisonResult> comparisons =
                    speedups.all().stream().map(Speedup::comparison).toList();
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

    private static String costs(List<ComparisonResult> comparisons) {
        return bySubject(
                comparisons,
                List.of(Column.text("Resolution", name -> ComparisonResult.resolution(comparisons, name))));
    }

    private static String firing(List<ComparisonResult> comparisons) {
        return bySubject(
                comparisons.stream()
                        .filter(each -> each.cells().get(0).headline() == Metric.CPU_NS_PER_TIMER)
                        .toList(),
                List.of());
    }

    /** A row for each subject, with some facts about it and then its main figure in each comparison. */
    private static String bySubject(List<ComparisonResult> comparisons, List<Column<String>> facts) {
        List<Column<String>> columns = new ArrayList<>(List.of(Column.text("Subject", name -> name)));
        columns.addAll(facts);
        comparisons.forEach(each -> columns.add(new Column<>(
                each.workload(),
                name -> each.cell(name)
                        .map(cell ->
                                Tables.headline(cell.headline()).get(0).value().apply(new Tables.Row(each, cell)))
                        .orElse(Value.BLANK))));
        return markdown(Table.of("", "", false, ComparisonResult.subjects(comparisons), columns));
    }

    private static String pauses(List<ComparisonResult> comparisons) {
        List<Tables.Row> rows = Tables.Row.of(comparisons).stream()
                .filter(row -> row.cell().name().equals(Headlines.DEFAULT_QUEUE))
                .toList();
        String clock =
                comparisons.stream().anyMatch(each -> each.info().predatesFormatThree()) ? "wall clock" : "CPU time";
        List<Column<Tables.Row>> columns = new ArrayList<>(
                List.of(Column.text("Workload", row -> row.comparison().workload())));
        for (Metric turn : List.of(Metric.P999_TURN_NS, Metric.MAX_TURN_NS)) {
            columns.add(new Column<>(
                    turn.title() + ", " + clock, Tables.column(turn).value()));
        }
        columns.add(Tables.column(Metric.RETAINED_BYTES_PER_TIMER));
        return markdown(Table.of("", "", false, rows, columns));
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

    private static List<ComparisonResult> atSize(List<Path> dirs, int size) {
        return ComparisonResult.ofMainRuntime(load(dirs)).stream()
                .filter(each -> each.size() == size)
                .toList();
    }

    private static boolean isNumber(String word) {
        return word.matches("\\d+");
    }
}
