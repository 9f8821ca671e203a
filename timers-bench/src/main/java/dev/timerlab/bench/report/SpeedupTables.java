package dev.timerlab.bench.report;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.report.Tables.Row;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Outcome;
import java.util.ArrayList;
import java.util.List;

/** The tables of speed-ups, which the README and the manual quote too. */
final class SpeedupTables {
    private SpeedupTables() {}

    /** For each kind of rival, a row for each size, and one for all sizes together. */
    static Table bySize(List<Speedups> speedups) {
        record Part(String sizes, Speedups speedups) {}
        List<Part> parts = new ArrayList<>();
        for (Speedups each : speedups) {
            List<Integer> sizes = each.all().stream()
                    .map(one -> one.comparison().size())
                    .distinct()
                    .sorted()
                    .toList();
            if (sizes.size() > 1) {
                parts.add(new Part("All sizes", each));
            }
            sizes.forEach(size -> parts.add(new Part(
                    Units.count(size), each.where(one -> one.comparison().size() == size))));
        }
        List<Column<Part>> columns = new ArrayList<>(List.of(
                Column.text("Subject", part -> part.speedups().subject()),
                Column.text("Against", part -> part.speedups().rival()),
                Column.text("Workload", part -> workloads(part.speedups())),
                Column.text("Timers", Part::sizes),
                Column.text(
                        "Collector",
                        part -> part.speedups().worst().comparison().key().collector())));
        Speedups.summaryColumns().forEach(column -> columns.add(column.from(Part::speedups)));
        return Table.of("by-size", "Speed-up by size", true, parts, columns);
    }

    /** A row for each collector and JDK, over the workloads and sizes that all of them have. */
    static Table bySetup(List<List<ComparisonResult>> setups) {
        List<List<Speedups>> each = setups.stream()
                .map(setup -> new Recommendation(setup).speedups())
                .toList();
        List<List<Speedups>> shared = each.stream()
                .map(speedups -> speedups.stream()
                        .map(some -> some.where(one -> each.stream().allMatch(other -> alsoIn(other, some, one))))
                        .filter(some -> !some.isEmpty())
                        .toList())
                .filter(speedups -> !speedups.isEmpty())
                .toList();
        List<Column<List<Speedups>>> columns = new ArrayList<>(List.of(
                Column.text(
                        "Collector",
                        row -> row.get(0).worst().comparison().key().collector()),
                Column.text("JDK", row -> row.get(0).worst().comparison().jdk()),
                Column.count("Comparisons", row -> row.get(row.size() - 1).all().size())));
        for (List<Speedups> same :
                ComparisonResult.group(shared.stream().flatMap(List::stream).toList(), Speedups::title)) {
            String title = same.get(0).title();
            columns.add(new Column<>(
                    title,
                    row -> row.stream()
                            .filter(some -> some.title().equals(title))
                            .map(some -> Tables.ratio(some.mean()))
                            .findFirst()
                            .orElse(Value.BLANK)));
        }
        return Table.of("by-setup", "Geometric means over the comparisons that they share", false, shared, columns);
    }

    /** A row for each speed-up, with its interval and outcome. */
    static Table each(String id, String title, boolean folded, List<Speedup> speedups) {
        List<Column<Speedup>> columns =
                Tables.place(speedups.stream().map(Speedup::comparison).toList(), Speedup::comparison);
        columns.add(0, new Column<>("Subject", one -> new Row(one.comparison(), one.subject()).subject()));
        columns.add(1, new Column<>("Against", one -> new Row(one.comparison(), one.rival()).subject()));
        columns.add(new Column<>("Speed-up", SpeedupTables::ratio));
        columns.add(new Column<>("95% interval", one -> Tables.interval(one.ratio(), Units::ratio)));
        columns.add(Column.text("Outcome", one -> one.outcome().label()));
        return Table.of(id, title, folded, speedups, columns);
    }

    /** A loss is stressed. */
    static Value ratio(Speedup speedup) {
        return Tables.ratio(speedup.ratio().value()).strongIf(speedup.outcome() == Outcome.SLOWER);
    }

    /** The page's filters know the words for several workloads, as they do "All sizes". */
    private static String workloads(Speedups speedups) {
        List<String> names = speedups.all().stream()
                .map(one -> one.comparison().workload())
                .distinct()
                .toList();
        return names.size() == 1 ? names.get(0) : "All workloads";
    }

    private static boolean alsoIn(List<Speedups> other, Speedups kind, Speedup one) {
        return other.stream()
                .filter(same -> same.title().equals(kind.title()))
                .flatMap(same -> same.all().stream())
                .anyMatch(twin ->
                        twin.comparison().place().equals(one.comparison().place()));
    }
}
