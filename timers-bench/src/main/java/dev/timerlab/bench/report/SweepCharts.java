package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.LineChart;
import dev.timerlab.bench.chart.LineChart.Dot;
import dev.timerlab.bench.chart.LineChart.Line;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.result.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The charts that have a setting on their level axis. */
final class SweepCharts {
    private SweepCharts() {}

    static List<Figure> of(List<Contest> contests) {
        List<Figure> figures = new ArrayList<>();
        for (Contest contest : contests) {
            List<SweepSeries<Entry>> timed = SweepSeries.among(contest.entries(), Entry::name).stream()
                    .filter(sweep -> sweep.members().values().stream().anyMatch(Entry::timed))
                    .toList();
            Contest.group(timed, SweepSeries::setting).forEach(sweeps -> figures.addAll(ofQueues(contest, sweeps)));
        }
        for (List<Contest> alike : Contest.group(contests, contest -> List.of(contest.size(), contest.collector()))) {
            SweepSeries.among(alike, Contest::workload)
                    .forEach(sweep -> ofWorkload(sweep).ifPresent(figures::add));
        }
        return figures;
    }

    /** Cost, and beside it lateness if the setting changes the resolution, as a tick does. */
    private static List<Figure> ofQueues(Contest contest, List<SweepSeries<Entry>> sweeps) {
        String setting = sweeps.get(0).setting();
        Scale scale = Scale.of(sweeps.stream()
                .flatMap(sweep -> sweep.members().keySet().stream())
                .distinct()
                .toList());
        String name = Figure.name(
                setting,
                contest.workload(),
                Integer.toString(contest.size()),
                contest.comparison().gc());
        List<Line> costs = new ArrayList<>(lines(sweeps, scale, Measure.COST::mark));
        contest.ranking().stream()
                .filter(entry ->
                        sweeps.stream().noneMatch(sweep -> sweep.members().containsValue(entry)))
                .findFirst()
                .ifPresent(entry -> costs.add(new Line(
                        entry.name(),
                        entry.look(),
                        "not swept",
                        scale.axis().ticks().stream()
                                .map(x -> new Dot(x, Measure.COST.mark(entry)))
                                .toList())));
        String reference =
                costs.size() > sweeps.size() ? " The level line is the cheapest other subject, measured once." : "";
        Figure cost = new LineChart(
                        scale.axis(),
                        scale.title(setting),
                        CostCharts.costAxis(costs),
                        CostCharts.COST,
                        costs,
                        "",
                        true)
                .figure(
                        "queue-sweep_" + name,
                        "Cost against " + setting + ": " + contest.label(),
                        Notes.of(Notes.intervals(contest) + reference, List.of(contest)));
        if (sweeps.stream()
                .allMatch(sweep -> sweep.members().values().stream()
                                .filter(Entry::timed)
                                .map(Entry::resolution)
                                .distinct()
                                .count()
                        == 1)) {
            return List.of(cost);
        }
        List<Line> late = lines(
                sweeps,
                scale,
                entry -> entry.timed() && entry.passes().meanLatenessNs() > 0
                        ? Measure.MEAN_LATENESS.mark(entry)
                        : Mark.NONE);
        Axis up = Axis.log(CostCharts.extent(late), 9, Words::duration);
        return List.of(
                cost,
                new LineChart(
                                scale.axis(),
                                scale.title(setting),
                                up,
                                "Mean lateness in virtual time (log scale)",
                                late,
                                "",
                                true)
                        .figure(
                                "queue-sweep-lateness_" + name,
                                "Lateness against " + setting + ": " + contest.label(),
                                List.of("A cell with no lateness has no mark.")));
    }

    private static List<Line> lines(List<SweepSeries<Entry>> sweeps, Scale scale, Function<Entry, Mark> mark) {
        Map<String, Look> looks =
                Looks.of(sweeps.stream().map(SweepSeries::family).toList());
        return sweeps.stream()
                .map(sweep -> new Line(
                        sweep.family(),
                        Objects.requireNonNull(looks.get(sweep.family())),
                        "",
                        scale.words().stream()
                                .flatMap(word -> Stream.ofNullable(
                                                sweep.members().get(word))
                                        .map(entry -> new Dot(scale.place(word), mark.apply(entry))))
                                .toList()))
                .toList();
    }

    private static Optional<Figure> ofWorkload(SweepSeries<Contest> sweep) {
        Scale scale = Scale.of(List.copyOf(sweep.members().keySet()));
        List<Contest> contests = scale.words().stream()
                .flatMap(word -> Stream.ofNullable(sweep.members().get(word)))
                .toList();
        List<Line> lines = CostCharts.lines(contests, scale.axis());
        Contest first = contests.get(0);
        Comparison family =
                new Comparison(sweep.family(), first.size(), first.comparison().gc());
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of(new LineChart(
                                scale.axis(),
                                scale.title(sweep.setting()),
                                CostCharts.costAxis(lines),
                                CostCharts.COST,
                                lines,
                                "",
                                true)
                        .figure(
                                Figure.name(
                                        "workload-sweep",
                                        sweep.setting(),
                                        family.workload(),
                                        Integer.toString(family.size()),
                                        family.gc()),
                                "Cost against " + sweep.setting() + ": " + family.label(),
                                Notes.of(Notes.intervals(first), contests, Comparison::workload)));
    }
}
