package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.LineChart;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.report.Speedup.Rivals;
import dev.timerlab.bench.report.Tables.Row;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Section.Foldout;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sections of a latency run's report, in order. */
record LatencyPage(Plan plan, List<ComparisonResult> comparisons) {
    static final String TITLE = "Timers in real time";

    /** The services that any thread may call. They are fixed here, so that none is picked for having done well. */
    private static final List<String> SERVICES = List.of("timer-scheduler", "netty-timer");

    private static final List<Metric> PERCENTILES =
            List.of(Metric.P50_NS, Metric.P90_NS, Metric.P99_NS, Metric.P999_NS, Metric.MAX_NS);
    private static final Axis PERCENTILE_AXIS = Axis.categories(List.of("median", "90th", "99th", "99.9th", "worst"));

    static Scenario scenario(ComparisonResult comparison) {
        return Scenario.of(comparison.key());
    }

    /** The verdict. Idle timers have none, because their wake-ups are counted, not timed. */
    static String answer(ComparisonResult comparison) {
        Ranking ranking = comparison.ranking();
        if (scenario(comparison) != Scenario.IDLE
                || !ranking.finished()
                || ranking.field().isEmpty()) {
            return Verdict.of(comparison).sentence();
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
        return String.join(" ", Topic.prose("idle", Map.of("asleep", asleep, "waking", waking, "mostCpu", mostCpu)));
    }

    /** Each service against the best peer. Idle timers are not ranked. */
    List<Speedups> speedups() {
        return SERVICES.stream()
                .map(service -> Speedups.of(ranked(), service, Rivals.PEERS))
                .filter(speedups -> !speedups.isEmpty())
                .toList();
    }

    /** How each service stands in rate and in firing, and then who is least late. Without those, the answer of the first scenario. */
    List<String> paragraphs() {
        List<String> found = Stream.of(
                        standings("the rate of scheduling and cancelling", Scenario::measuresRate),
                        standings("the CPU time of timers that fire", Scenario::measuresFiring),
                        find(Scenario.LATENESS_OTHER, Scenario.LATENESS_OWN).stream()
                                .map(LatencyPage::titledAnswer))
                .flatMap(Function.identity())
                .toList();
        return found.isEmpty()
                ? comparisons.stream().limit(1).map(LatencyPage::titledAnswer).toList()
                : found;
    }

    /** The opening chart; empty if no service met a peer. */
    List<Figure> chart() {
        List<Speedups> speedups = speedups();
        return speedups.isEmpty()
                ? List.of()
                : List.of(new SpeedupChart(speedups, ComparisonResult::workload, comparison -> "Speed-up")
                        .figure(
                                "speed-up",
                                "TimerLab's services against the best peer in each scenario",
                                Topic.SPEED_UP.notes(comparisons.stream()
                                        .filter(each -> speedups.stream()
                                                .anyMatch(some -> some.in(each).isPresent()))
                                        .toList())));
    }

    /** A row for each subject, with its main figures. A column whose scenario did not run is left out. */
    Table services() {
        Optional<ComparisonResult> rate = find(Scenario.RPC_OTHER, Scenario.RPC_OWN, Scenario.SHORT_OTHER);
        Optional<ComparisonResult> lateness = find(Scenario.LATENESS_OTHER, Scenario.LATENESS_OWN);
        Optional<ComparisonResult> idle = find(Scenario.IDLE);
        List<Column<String>> columns = new ArrayList<>();
        columns.add(new Column<>(
                "Subject", name -> Value.subject(name, comparisons.get(0).look(name))));
        rate.ifPresent(each -> {
            columns.add(column(each, "Schedule-and-cancel pairs per second", Metric.PAIRS_PER_S));
            columns.add(new Column<>(
                    "Time per pair, ns",
                    name -> each.cell(name)
                            .filter(each.ranking().field()::contains)
                            .map(cell -> 1e9 / cell.cost().value())
                            .filter(Double::isFinite)
                            .map(ns -> Value.number(ns, Units.number(ns)))
                            .orElse(Value.BLANK)));
        });
        lateness.ifPresent(each -> {
            columns.add(column(each, "Median lateness", Metric.P50_NS));
            columns.add(column(each, "99th-percentile lateness", Metric.P99_NS));
        });
        idle.ifPresent(each -> columns.add(column(each, "Wake-ups per second", Metric.TIMER_WAKEUPS_PER_S)));
        List<ComparisonResult> shown =
                Stream.of(rate, lateness, idle).flatMap(Optional::stream).toList();
        return Table.of(
                "services", "The main figures of each subject", false, ComparisonResult.subjects(shown), columns);
    }

    /** Those between the recommendation and the method. */
    List<Section> sections() {
        List<Section> sections = new ArrayList<>();
        for (List<ComparisonResult> same : group(comparisons, LatencyPage::topic)) {
            Topic topic = topic(same.get(0));
            sections.add(topic.section(
                    plan,
                    List.of(),
                    List.of(),
                    same.stream()
                            .map(each -> new Foldout(
                                    section(each),
                                    each.tags(),
                                    topic == Topic.TIMER_LATENESS && each.equals(same.get(same.size() - 1))))
                            .toList()));
        }
        Table best = againstPeers("best-peer", "Against the best peer", 1);
        if (!best.rows().isEmpty()) {
            sections.add(Topic.PEERS.section(
                    plan, List.of(), best, againstPeers("every-peer", "Against every peer", Integer.MAX_VALUE)));
        }
        return sections;
    }

    private Table againstPeers(String id, String title, int peers) {
        return SpeedupTables.each(
                id,
                title,
                true,
                ranked().stream()
                        .flatMap(comparison -> comparison.ranking().field().stream()
                                .filter(ours -> comparison.role(ours.name()) == Role.LIBRARY)
                                .flatMap(ours -> Speedup.of(comparison, ours.name(), Rivals.PEERS)
                                        .limit(peers)))
                        .toList());
    }

    private List<ComparisonResult> ranked() {
        return comparisons.stream()
                .filter(each -> scenario(each) != Scenario.IDLE)
                .toList();
    }

    /** The first of these scenarios that ran. */
    private Optional<ComparisonResult> find(Scenario... wanted) {
        return Stream.of(wanted)
                .flatMap(scenario -> comparisons.stream().filter(each -> scenario(each) == scenario))
                .findFirst();
    }

    private static Column<String> column(ComparisonResult comparison, String title, Metric metric) {
        return new Column<>(
                title + " (" + comparison.workload() + ")",
                name -> comparison
                        .cell(name)
                        .map(cell ->
                                comparison.ranking().field().contains(cell) || comparison.role(name) == Role.HARNESS
                                        ? Tables.column(metric).value().apply(new Row(comparison, cell))
                                        : Value.text(Tables.status(cell)))
                        .orElse(Value.BLANK));
    }

    private Stream<String> standings(String measure, Predicate<Scenario> scenarios) {
        return speedups().stream()
                .map(speedups -> speedups.where(one -> scenarios.test(scenario(one.comparison()))))
                .filter(speedups -> !speedups.isEmpty())
                .map(speedups -> "In " + measure + ", " + standing(speedups));
    }

    private static String standing(Speedups speedups) {
        String name = speedups.subject();
        String advice = speedups.isAhead()
                ? name + " is ahead of the peers. It "
                : speedups.isBehind() ? name + " is behind the peers. It " : name + " ";
        return advice + speedups.standing() + speedups.losses(1);
    }

    private static String titledAnswer(ComparisonResult comparison) {
        return scenario(comparison).title() + " (" + comparison.label() + "). " + answer(comparison);
    }

    private static Section section(ComparisonResult comparison) {
        Scenario scenario = scenario(comparison);
        Stream<Figure> figures = switch (scenario.kind()) {
            case LATENESS ->
                Stream.concat(
                        percentiles(comparison),
                        rows(comparison, "cost", ": what it costs", Metric.PROCESS_CPU, Metric.TIMER_WAKEUPS_PER_S));
            case ECHO -> percentiles(comparison);
            case IDLE -> rows(comparison, "figures", "", Metric.TIMER_CPU, Metric.TIMER_WAKEUPS_PER_S);
            case SHORT, RPC, OLDEST, NEWEST -> rows(comparison, "figures", "", Metric.PAIRS_PER_S);
            case BURST, NOW, STREAM ->
                rows(comparison, "figures", "", Metric.CPU_NS_PER_TIMER, Metric.TIMER_WAKEUPS_PER_S);
        };
        return new Section(
                "scenario-" + scenario.label(),
                scenario.label() + ": " + scenario.title(),
                Stream.concat(Stream.of(answer(comparison)), caveats(comparison).stream())
                        .toList(),
                figures.toList(),
                List.of(table(comparison)));
    }

    private static Topic topic(ComparisonResult comparison) {
        return switch (scenario(comparison).kind()) {
            case LATENESS -> Topic.TIMER_LATENESS;
            case IDLE -> Topic.IDLE;
            case SHORT, RPC, OLDEST, NEWEST -> Topic.RATE;
            case BURST, NOW, STREAM -> Topic.FIRING;
            case ECHO -> Topic.ECHO;
        };
    }

    private static Stream<Figure> percentiles(ComparisonResult comparison) {
        List<LineChart.Line> lines = comparison.timed().stream()
                .map(cell -> new LineChart.Line(
                        cell.name(),
                        comparison.look(cell.name()),
                        "",
                        IntStream.range(0, PERCENTILES.size())
                                .mapToObj(i -> new LineChart.Dot(i, percentile(cell, PERCENTILES.get(i))))
                                .toList()))
                .toList();
        String measure = scenario(comparison) == Scenario.ECHO ? "Round trip" : "Lateness";
        return Stream.of(new LineChart(
                        PERCENTILE_AXIS,
                        "percentile",
                        Axis.log(CostCharts.extent(lines), 9, Units::duration),
                        measure + " (log scale)",
                        lines,
                        "",
                        true))
                .filter(chart -> !lines.isEmpty())
                .map(chart -> chart.figure(
                        Figure.name(comparison.workload(), "percentiles"),
                        scenario(comparison).title() + ", by percentile",
                        Stream.concat(
                                        topic(comparison).notes(List.of(comparison)).stream(),
                                        Stream.of(
                                                "Only the median is drawn with its interval. The worst is the worst that any fork measured."))
                                .toList()));
    }

    /** A tail's interval can span decades, and would hide the other lines. */
    private static Mark percentile(CellResult cell, Metric metric) {
        Mark mark = MetricCharts.mark(cell, metric);
        return metric == Metric.P50_NS ? mark : Mark.of(mark.value());
    }

    private static Stream<Figure> rows(ComparisonResult comparison, String kind, String subtitle, Metric... metrics) {
        return MetricCharts.rows(comparison, List.of(metrics)).stream()
                .map(chart -> chart.figure(
                        Figure.name(comparison.workload(), kind),
                        scenario(comparison).title() + subtitle,
                        topic(comparison).notes(List.of(comparison))));
    }

    private static List<String> caveats(ComparisonResult comparison) {
        return Topic.prose(
                "scenario",
                Map.of(
                        "hasFloor",
                                comparison.cells().stream()
                                        .anyMatch(cell -> comparison.role(cell.name()) == Role.HARNESS),
                        "callers", scenario(comparison).otherThreads(),
                        "cores", comparison.info().machine().cores()));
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
                "All figures (" + comparison.label() + ")",
                true,
                Row.of(List.of(comparison)),
                columns);
    }
}
