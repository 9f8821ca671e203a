package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.result.WorkloadProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The tables of a report. */
final class Tables {
    private static final Value BLANK = Value.text("");

    /** A column of a table that has a row for each cell. */
    private record Column(String title, BiFunction<Contest, Entry, Value> value) {}

    private Tables() {}

    static Table answers(List<Contest> contests) {
        List<List<Value>> rows = contests.stream()
                .map(contest -> Stream.concat(
                                place(contest.comparison()),
                                Stream.of(Precision.values()).map(precision -> verdict(Verdict.of(contest, precision))))
                        .toList())
                .toList();
        return new Table(
                "answers",
                "By workload and size",
                false,
                List.of("Workload", "Timers", "Collector", "Fastest exact", "Fastest at 1 ms"),
                rows);
    }

    /** The cells that ended without a time. */
    static Table problems(List<Contest> contests) {
        return cells(
                "problems",
                "Cells that failed or ran out of time or memory",
                false,
                contests,
                entry -> Set.of(Status.FAILED, Status.TIMEOUT, Status.OUT_OF_MEMORY)
                        .contains(entry.status()),
                List.of(new Column(
                        "Detail", (contest, entry) -> Value.text(entry.result().detail()))));
    }

    static Table costs(List<Contest> contests) {
        return cells(
                "costs",
                "Cost of every cell",
                true,
                contests,
                entry -> true,
                List.of(
                        resolution(),
                        column(Measure.COST),
                        new Column("95% interval", (contest, entry) -> interval(entry)),
                        new Column(
                                "Over the lowest",
                                (contest, entry) -> contest.relative(entry)
                                        .map(ratio -> Value.number(ratio.value(), Words.ratio(ratio.value()) + "×"))
                                        .orElse(BLANK))));
    }

    static Table measures(String id, String title, List<Contest> contests, Measure... measures) {
        List<Column> columns = Stream.concat(
                        Stream.of(resolution()), Stream.of(measures).map(Tables::column))
                .toList();
        return cells(id, title, true, contests, entry -> true, columns);
    }

    static Table operations(List<WorkloadProfile> profiles) {
        List<List<Value>> rows = profiles.stream()
                .map(profile -> Stream.concat(
                                Stream.of(Value.text(profile.workload()), Value.count(profile.size())),
                                Stream.of(Operation.values()).map(operation -> Value.count(operation.count(profile))))
                        .toList())
                .toList();
        return new Table(
                "operations",
                "Operations during each check",
                true,
                List.of("Workload", "Timers", "Schedules", "Reschedules", "Cancels", "Fires"),
                rows);
    }

    private static Table cells(
            String id,
            String title,
            boolean folded,
            List<Contest> contests,
            Predicate<Entry> wanted,
            List<Column> columns) {
        List<String> header = Stream.concat(
                        Stream.of("Subject", "Workload", "Timers", "Collector", "Status"),
                        columns.stream().map(Column::title))
                .toList();
        List<List<Value>> rows = new ArrayList<>();
        for (Contest contest : contests) {
            for (Entry entry : contest.entries().stream().filter(wanted).toList()) {
                List<Value> row = new ArrayList<>();
                row.add(Value.subject(entry.name(), entry.look()));
                place(contest.comparison()).forEach(row::add);
                row.add(Value.text(entry.status().label()));
                columns.forEach(column -> row.add(column.value().apply(contest, entry)));
                rows.add(row);
            }
        }
        return new Table(id, title, folded, header, rows);
    }

    private static Value verdict(Verdict verdict) {
        return Value.sentence(
                verdict.lead(),
                verdict.sentence().substring(verdict.lead().length()),
                verdict.leaders().stream().map(Entry::look).toList());
    }

    static Stream<Value> place(Comparison comparison) {
        return Stream.of(
                Value.text(comparison.workload()), Value.count(comparison.size()), Value.text(comparison.collector()));
    }

    private static Column resolution() {
        return new Column(
                "Resolution",
                (contest, entry) -> entry.result().passes() == null
                        ? BLANK
                        : Value.number((double) entry.passes().resolutionNs(), entry.resolution()));
    }

    private static Column column(Measure measure) {
        return new Column(
                measure.title(),
                (contest, entry) ->
                        entry.timed() ? Value.number(measure.of(entry), measure.format(measure.of(entry))) : BLANK);
    }

    private static Value interval(Entry entry) {
        if (!entry.timed() || !entry.cost().hasInterval()) {
            return BLANK;
        }
        Estimate cost = entry.cost();
        return Value.number(cost.low(), Words.number(cost.low()) + " to " + Words.number(cost.high()));
    }
}
