package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.LineChart;
import dev.timerlab.bench.chart.LineChart.Dot;
import dev.timerlab.bench.chart.LineChart.Line;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.Words;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The charts that have cost on their upright axis. */
final class CostCharts {
    static final String COST = "Nanoseconds an operation (log scale)";

    private CostCharts() {}

    /** For one workload and collector, at ascending sizes. With one size, it has a row for each subject. */
    static Figure againstSize(List<Contest> sizes) {
        Contest first = sizes.get(0);
        if (sizes.size() == 1) {
            return RowCharts.cost(first);
        }
        List<Line> lines = lines(sizes, contest -> contest.size());
        Axis across = Axis.logAt(
                sizes.stream().map(contest -> (double) contest.size()).toList(), size -> Words.count((long) size));
        return new LineChart(across, "live timers (log scale)", costAxis(lines), COST, lines, "", true)
                .figure(
                        Figure.name("cost", first.workload(), first.comparison().gc()),
                        "Cost against size: " + first.workload() + ", " + first.collector(),
                        Notes.of(Notes.intervals(first) + " Subjects are set slightly apart sideways.", sizes));
    }

    static Figure againstLateness(Contest contest) {
        double worst = contest.timed().stream()
                .mapToDouble(Measure.MEAN_LATENESS::of)
                .max()
                .orElse(0);
        // With nothing late, the axis spans a millisecond rather than fractions of a nanosecond.
        Axis across = Axis.linear(DoubleStream.of(worst > 0 ? Math.max(worst, 10) : 1e6), 4, Words::duration);
        List<Line> lines = contest.timed().stream()
                .map(entry -> new Line(
                        entry.name(),
                        entry.look(),
                        entry.resolution() + "; " + Words.rate(entry.passes().emptyWakeupsPerOp()),
                        List.of(new Dot(Measure.MEAN_LATENESS.of(entry), Measure.COST.mark(entry)))))
                .toList();
        return new LineChart(
                        across,
                        "mean lateness in virtual time",
                        costAxis(lines),
                        COST,
                        lines,
                        "resolution; empty wake-ups an operation",
                        false)
                .figure(
                        Figure.name(
                                "lateness",
                                contest.workload(),
                                contest.comparison().gc()),
                        "Cost against lateness: " + contest.label(),
                        Notes.of("Lower left is better. " + Notes.intervals(contest), List.of(contest)));
    }

    /** A line of costs for each subject that was timed, with a dot for each contest. */
    static List<Line> lines(List<Contest> contests, ToDoubleFunction<Contest> x) {
        return Contest.bySubject(contests).stream()
                .filter(same -> same.stream().anyMatch(Entry::timed))
                .map(same -> new Line(
                        same.get(0).name(),
                        same.get(0).look(),
                        Entry.resolution(same.stream().filter(Entry::timed)),
                        contests.stream()
                                .map(contest -> new Dot(
                                        x.applyAsDouble(contest),
                                        contest.entry(same.get(0).name())
                                                .map(Measure.COST::mark)
                                                .orElse(Mark.NONE)))
                                .toList()))
                .toList();
    }

    static Axis costAxis(List<Line> lines) {
        return Axis.log(
                Mark.extent(lines.stream().flatMap(line -> line.dots().stream()).map(Dot::y)), 9, Words::number);
    }
}
