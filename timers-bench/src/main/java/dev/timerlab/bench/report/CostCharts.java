package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.LineChart;
import dev.timerlab.bench.chart.LineChart.Dot;
import dev.timerlab.bench.chart.LineChart.Line;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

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

        Axis across = Axis.logAt(
                sizes.stream().map(contest -> (double) contest.size()).toList(), size -> Words.count((long) size));
        List<Line> lines = lines(sizes, across);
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

    /** A line of costs for each subject that was timed. Each contest has a tick of the axis. */
    static List<Line> lines(List<Contest> contests, Axis across) {
        List<Line> lines = new ArrayList<>();
        for (List<Entry> same : Contest.bySubject(contests)) {
            Entry subject = same.get(0);
            List<Dot> dots = IntStream.range(0, contests.size())
                    .mapToObj(i -> new Dot(
                            across.ticks().get(i),
                            contests.get(i)
                                    .entry(subject.name())
                                    .map(Measure.COST::mark)
                                    .orElse(Mark.NONE)))
                    .toList();
            if (same.stream().anyMatch(Entry::timed)) {
                lines.add(new Line(
                        subject.name(),
                        subject.look(),
                        Entry.resolution(same.stream().filter(Entry::timed)),
                        dots));
            }
        }
        return lines;
    }

    static Axis costAxis(List<Line> lines) {
        return Axis.log(extent(lines), 9, Words::number);
    }

    static DoubleStream extent(List<Line> lines) {
        return Mark.extent(lines.stream().flatMap(line -> line.dots().stream()).map(Dot::y));
    }
}
