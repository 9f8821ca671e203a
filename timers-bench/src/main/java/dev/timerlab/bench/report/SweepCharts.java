package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;
import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.LineChart.Dot;
import dev.timerlab.bench.chart.LineChart.Line;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The charts that have a setting on their horizontal axis. */
final class SweepCharts {
    /**
     * Things whose names differ only in the value of one setting.
     *
     * @param family their name without that setting
     * @param members by value, in order of appearance
     */
    private record Sweep<T>(String setting, String family, Map<String, T> members) {

        /** Every sweep of two values or more. A thing with two settings can be in two. */
        static <T> List<Sweep<T>> among(List<T> things, Function<T, String> name) {
            Map<List<Object>, Sweep<T>> sweeps = new LinkedHashMap<>();
            for (T thing : things) {
                Variant variant = Variant.parse(name.apply(thing));
                variant.settings().forEach((setting, value) -> {
                    Map<String, String> rest = new LinkedHashMap<>(variant.settings());
                    rest.remove(setting);
                    Variant family = new Variant(variant.base(), rest);
                    sweeps.computeIfAbsent(
                                    List.of(setting, family),
                                    any -> new Sweep<>(setting, family.name(), new LinkedHashMap<>()))
                            .members()
                            .put(value, thing);
                });
            }
            return sweeps.values().stream()
                    .filter(sweep -> sweep.members().size() > 1)
                    .toList();
        }
    }

    private SweepCharts() {}

    static List<Figure> of(List<ComparisonResult> comparisons) {
        List<Figure> figures = new ArrayList<>();
        for (ComparisonResult comparison : comparisons) {
            List<Sweep<CellResult>> timed = Sweep.among(comparison.cells(), CellResult::name).stream()
                    .filter(sweep -> timed(sweep).findAny().isPresent())
                    .toList();
            group(timed, Sweep::setting).stream()
                    .flatMap(sweeps -> ofSubjects(comparison, sweeps).stream())
                    .forEach(figure -> figures.add(figure.tagged(comparison.tags())));
        }
        for (List<ComparisonResult> alike : group(comparisons, each -> List.of(each.size(), each.runtime()))) {
            Sweep.among(alike, ComparisonResult::workload)
                    .forEach(sweep -> ofWorkload(sweep).ifPresent(figures::add));
        }
        return figures;
    }

    /** Cost, and beside it lateness if the setting changes the resolution, as a tick does. */
    private static List<Figure> ofSubjects(ComparisonResult comparison, List<Sweep<CellResult>> sweeps) {
        String setting = sweeps.get(0).setting();
        SettingAxis across = SettingAxis.of(
                setting,
                sweeps.stream()
                        .flatMap(sweep -> sweep.members().keySet().stream())
                        .distinct()
                        .toList());
        String name = comparison.chartName(setting, comparison.workload(), Integer.toString(comparison.size()));
        String title = " against " + setting + ": " + comparison.label();
        List<Line> costs = new ArrayList<>(lines(sweeps, across, CostCharts::cost));
        comparison.ranking().field().stream()
                .filter(cell ->
                        sweeps.stream().noneMatch(sweep -> sweep.members().containsValue(cell)))
                .findFirst()
                .ifPresent(cell -> costs.add(new Line(
                        cell.name(),
                        comparison.look(cell.name()),
                        "not swept",
                        across.axis().ticks().stream()
                                .map(x -> new Dot(x, CostCharts.cost(cell)))
                                .toList())));
        Figure cost = across.chart(CostCharts.costAxis(costs), CostCharts.COST, costs)
                .figure(
                        "queue-sweep_" + name,
                        "Cost" + title,
                        Topic.SWEEPS.notes(List.of(comparison), CostCharts::size));
        if (sweeps.stream()
                .allMatch(sweep ->
                        timed(sweep).map(comparison::resolution).distinct().count() == 1)) {
            return List.of(cost);
        }
        List<Line> late = lines(sweeps, across, cell -> {
            Mark lateness = MetricCharts.mark(cell, Metric.MEAN_LATENESS_NS);
            return lateness.value() > 0 ? lateness : Mark.NONE;
        });
        Axis up = Axis.log(CostCharts.extent(late), 9, Units::duration);
        return List.of(
                cost,
                across.chart(up, "Mean lateness in virtual time, if any (log scale)", late)
                        .figure("queue-sweep-lateness_" + name, "Lateness" + title, List.of()));
    }

    private static Stream<CellResult> timed(Sweep<CellResult> sweep) {
        return sweep.members().values().stream().filter(cell -> cell.status() == Status.OK);
    }

    private static List<Line> lines(
            List<Sweep<CellResult>> sweeps, SettingAxis across, Function<CellResult, Mark> mark) {
        Map<String, Look> looks = Looks.of(sweeps.stream().map(Sweep::family).toList());
        return sweeps.stream()
                .map(sweep -> new Line(
                        sweep.family(),
                        requireNonNull(looks.get(sweep.family())),
                        "",
                        across.values().stream()
                                .flatMap(value -> Stream.ofNullable(
                                                sweep.members().get(value))
                                        .map(cell -> new Dot(across.place(value), mark.apply(cell))))
                                .toList()))
                .toList();
    }

    private static Optional<Figure> ofWorkload(Sweep<ComparisonResult> sweep) {
        SettingAxis across =
                SettingAxis.of(sweep.setting(), List.copyOf(sweep.members().keySet()));
        List<ComparisonResult> comparisons = across.values().stream()
                .flatMap(value -> Stream.ofNullable(sweep.members().get(value)))
                .toList();
        List<Line> lines = CostCharts.lines(comparisons, across.axis());
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        ComparisonResult first = comparisons.get(0);
        return Optional.of(across.chart(CostCharts.costAxis(lines), CostCharts.COST, lines)
                .figure(
                        first.chartName(
                                "workload-sweep", sweep.setting(), sweep.family(), Integer.toString(first.size())),
                        "Cost against " + sweep.setting() + ": " + sweep.family() + ", "
                                + Units.count(first.size(), "timer") + ", " + first.runtime(),
                        Topic.SWEEPS.notes(comparisons, Comparison::workload)));
    }
}
