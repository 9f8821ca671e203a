package dev.timerlab.bench.report;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Headlines;
import dev.timerlab.bench.result.Passes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How one of a plugin's queues did.
 *
 * @param speedups over the best peer and over the default queue, as far as the run has them
 * @param behind its cost over the lowest, in each comparison that it was ranked in
 */
record PluginStanding(String name, List<ComparisonResult> comparisons, List<Speedups> speedups, List<Double> behind) {
    private static final int MOST_NAMED = 5;

    /** All the plugin's queues, by their average cost. One that lacks some results comes after those that have them. */
    static List<PluginStanding> ranked(List<ComparisonResult> comparisons, Headlines headlines) {
        return headlines.plugins().stream()
                .map(name -> new PluginStanding(
                        name,
                        comparisons,
                        Speedups.of(comparisons, headlines.aboutPlugin(name)),
                        comparisons.stream()
                                .flatMap(each -> each.cell(name).flatMap(each::relative).stream())
                                .map(Estimate::value)
                                .toList()))
                .sorted(Comparator.<PluginStanding>comparingInt(each -> -each.behind.size())
                        .thenComparingDouble(PluginStanding::cost))
                .toList();
    }

    /** What limits the best queue's figures, then the order of the others, and then any failures. */
    static List<String> paragraphs(List<PluginStanding> ranked) {
        if (ranked.isEmpty()) {
            return List.of();
        }
        PluginStanding best = ranked.get(0);
        List<String> others = ranked.stream()
                .skip(1)
                .filter(other -> !other.behind.isEmpty() && other.behind.size() == best.behind.size())
                .map(other -> other.label() + " (" + Units.ratio(other.cost() / best.cost()) + "×)")
                .toList();
        String order = others.isEmpty()
                ? ""
                : "Of the plugin's queues, " + best.name
                        + " has the lowest average cost. Relative to that, the next are "
                        + Units.list(others.subList(0, Math.min(others.size(), MOST_NAMED))) + ".";
        String failures = ranked.stream()
                .map(each -> ComparisonResult.failures(each.comparisons, each.name))
                .filter(text -> !text.isEmpty())
                .limit(MOST_NAMED)
                .collect(Collectors.joining(" "));
        return List.of(best.caveat(), order, failures);
    }

    /** A row for each queue and rival; none for a single queue, whose figures are in the other tables. */
    static Table table(List<PluginStanding> ranked) {
        List<Column<Speedups>> columns = new ArrayList<>(List.of(
                new Column<>(
                        "Subject",
                        each -> new Tables.Row(
                                        each.worst().comparison(), each.worst().subject())
                                .subject()),
                Column.text(
                        "Resolution",
                        each -> each.worst()
                                .comparison()
                                .resolution(each.worst().subject())),
                Column.text("Against", Speedups::rival)));
        columns.addAll(Speedups.summaryColumns());
        List<Speedups> rows = ranked.stream()
                .filter(any -> ranked.size() > 1)
                .flatMap(each -> each.speedups.stream())
                .toList();
        return Table.of(
                "plugins",
                "Speed-ups of the plugin's queues, with the lowest average cost first",
                false,
                rows,
                columns);
    }

    private String caveat() {
        if (speedups.isEmpty()) {
            return "This run has no finished comparison of the plugin " + name + " with another queue.";
        }
        return ordersTies()
                ? ""
                : name + " may fire equal deadlines in any order, which is an easier job than its exact rivals have.";
    }

    String label() {
        return name + (ordersTies() ? "" : " (ties unordered)");
    }

    private boolean ordersTies() {
        return comparisons.stream()
                .flatMap(each -> each.cell(name).map(CellResult::passes).stream())
                .allMatch(Passes::ordersTies);
    }

    private double cost() {
        return behind.isEmpty() ? 0 : Estimate.of(behind).value();
    }
}
