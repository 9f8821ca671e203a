package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.report.Tables.Row;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The sections of a latency run's report, in order. */
record LatencyPage(Plan plan, List<ComparisonResult> comparisons) {
    static final String TITLE = "Timers in real time";

    private static final Set<Scenario> HEADLINES = Set.of(Scenario.LATENESS_OTHER, Scenario.RPC_OTHER);

    /** One of the library's subjects beside one peer. */
    record Pair(ComparisonResult comparison, CellResult ours, CellResult peer) {
        /** Each of ours beside each peer, best first. Idle timers are not ranked, and a figure of 0 has no ratio. */
        static List<Pair> of(ComparisonResult comparison) {
            List<CellResult> field = comparison.ranking().field().stream()
                    .filter(cell -> scenario(comparison) != Scenario.IDLE
                            && !cell.values().contains(0.0))
                    .toList();
            return field.stream()
                    .filter(ours -> comparison.role(ours.name()) == Role.LIBRARY)
                    .flatMap(ours -> field.stream()
                            .filter(peer -> comparison.role(peer.name()) == Role.PEER)
                            .map(peer -> new Pair(comparison, ours, peer)))
                    .toList();
        }

        static List<Pair> withBestPeer(ComparisonResult comparison) {
            return group(of(comparison), pair -> pair.ours.name()).stream()
                    .map(pairs -> pairs.get(0))
                    .toList();
        }

        /** Above 1, ours is ahead. */
        Estimate speedup() {
            return peer.over(ours);
        }

        Outcome outcome() {
            return comparison.ranking().outcome(ours, peer);
        }
    }

    static Scenario scenario(ComparisonResult comparison) {
        return Scenario.of(comparison.key());
    }

    /** The metrics that matter most in a scenario: the panels of its first chart. */
    static List<Metric> mainMetrics(Scenario scenario) {
        return switch (scenario.kind()) {
            case LATENESS -> List.of(Metric.P50_NS, Metric.P99_NS);
            case IDLE -> List.of(Metric.TIMER_CPU, Metric.TIMER_WAKEUPS_PER_S);
            case SHORT, RPC, OLDEST, NEWEST -> List.of(Metric.PAIRS_PER_S);
            case ECHO -> List.of(Metric.P50_NS, Metric.P99_NS, Metric.TIMER_CPU);
        };
    }

    /** The verdict. Idle timers have none, because their wake-ups are counted, not timed. */
    static Value answer(ComparisonResult comparison) {
        Ranking ranking = comparison.ranking();
        if (scenario(comparison) != Scenario.IDLE
                || !ranking.finished()
                || ranking.field().isEmpty()) {
            return Verdict.of(comparison).value();
        }
        List<String> asleep = new ArrayList<>();
        List<String> waking = new ArrayList<>();
        for (CellResult cell : ranking.field()) {
            cell.estimate(Metric.TIMER_WAKEUPS_PER_S).ifPresent(rate -> {
                if (rate.value() == 0) {
                    asleep.add(cell.name());
                } else {
                    waking.add(cell.name() + " (" + Units.rate(rate.value()) + ")");
                }
            });
        }
        String mostCpu = Metric.TIMER_CPU.format(
                ranking.field().get(ranking.field().size() - 1).cost().value());
        return Value.text(
                String.join(" ", Topic.prose("idle", Map.of("asleep", asleep, "waking", waking, "mostCpu", mostCpu))));
    }

    /** The answers that open the report: those of the headline scenarios, or else that of the first. */
    List<String> headlines() {
        List<ComparisonResult> found = comparisons.stream()
                .filter(each -> HEADLINES.contains(scenario(each)))
                .toList();
        return (found.isEmpty() ? comparisons.stream().limit(1) : found.stream())
                .map(each -> scenario(each).title() + " (" + each.runtime() + "). "
                        + answer(each).words())
                .toList();
    }

    Table answers() {
        List<Column<ComparisonResult>> columns = Tables.place(RunKind.LATENCY, comparison -> comparison);
        columns.add(
                1,
                Column.text(
                        "What is measured", comparison -> scenario(comparison).title()));
        columns.add(new Column<>("Answer", LatencyPage::answer));
        return Table.of("answers", "By scenario", false, comparisons, columns);
    }

    /** Those between the answer and the method. */
    List<Section> sections() {
        List<Section> sections = new ArrayList<>();
        Table best = pairs("best-peer", "Against the best peer", false, Pair::withBestPeer);
        if (!best.rows().isEmpty()) {
            sections.add(Topic.PEERS.section(
                    plan, List.of(), best, pairs("every-peer", "Against every peer", true, Pair::of)));
        }
        for (List<ComparisonResult> same : group(comparisons, LatencyPage::topic)) {
            sections.add(topic(same.get(0))
                    .section(
                            plan,
                            same.stream().flatMap(LatencyPage::figures).toList(),
                            same.stream().map(LatencyPage::table).toArray(Table[]::new)));
        }
        return sections;
    }

    private Table pairs(String id, String title, boolean folded, Function<ComparisonResult, List<Pair>> pairs) {
        List<Column<Pair>> columns = Tables.place(RunKind.LATENCY, Pair::comparison);
        columns.add(0, new Column<>("Subject", pair -> new Row(pair.comparison, pair.ours).subject()));
        columns.add(1, new Column<>("Peer", pair -> new Row(pair.comparison, pair.peer).subject()));
        columns.add(new Column<>("Speed-up", pair -> Tables.ratio(pair.speedup())));
        columns.add(new Column<>("95% interval", pair -> Tables.interval(pair.speedup(), Units::ratio)));
        columns.add(Column.text("Outcome", pair -> pair.outcome().label()));
        return Table.of(
                id,
                title,
                folded,
                comparisons.stream().map(pairs).flatMap(List::stream).toList(),
                columns);
    }

    private static Topic topic(ComparisonResult comparison) {
        return switch (scenario(comparison).kind()) {
            case LATENESS -> Topic.TIMER_LATENESS;
            case IDLE -> Topic.IDLE;
            case SHORT, RPC, OLDEST, NEWEST -> Topic.RATE;
            case ECHO -> Topic.ECHO;
        };
    }

    private static Stream<Figure> figures(ComparisonResult comparison) {
        Scenario scenario = scenario(comparison);
        List<Metric> costs = scenario.kind() == Scenario.Kind.LATENESS
                ? List.of(Metric.PROCESS_CPU, Metric.TIMER_WAKEUPS_PER_S)
                : List.of();
        return Stream.concat(
                figure(comparison, "figures", scenario.title(), mainMetrics(scenario)),
                figure(comparison, "cost", scenario.title() + ": what it costs", costs));
    }

    private static Stream<Figure> figure(ComparisonResult comparison, String kind, String title, List<Metric> metrics) {
        return MetricCharts.rows(comparison, metrics).stream()
                .map(chart -> chart.figure(
                        Figure.name(comparison.workload(), kind),
                        title + " (" + comparison.runtime() + ")",
                        topic(comparison).notes(List.of(comparison))));
    }

    private static Table table(ComparisonResult comparison) {
        Scenario scenario = scenario(comparison);
        List<Metric> others = new ArrayList<>(Metric.of(RunKind.LATENCY));
        others.remove(scenario.headline());
        List<Column<Row>> columns = new ArrayList<>(List.of(
                new Column<>("Subject", Row::subject), Column.text("Status", row -> Tables.status(row.cell()))));
        columns.addAll(Tables.headline(scenario.headline()));
        columns.addAll(Tables.metrics(List.of(comparison), others));
        return Table.of(
                "table-" + scenario.label(),
                scenario.title() + " (" + comparison.label() + ")",
                true,
                Row.of(List.of(comparison)),
                columns);
    }
}
