package dev.timerlab.bench.report;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The charts of one comparison that have a row for each subject and a panel for each measure. */
final class RowCharts {
    private static final int ROW = 22;
    private static final int TOP = 22;
    private static final int PANELS_LEFT = 176;
    private static final int VALUE_WIDTH = 68;
    private static final int TICK_SPACING = 52;

    private RowCharts() {}

    /** For a workload that was timed at one size only. */
    static Figure cost(Contest contest) {
        return figure(
                "Cost",
                contest,
                Notes.intervals(contest) + " Beside each cost is its resolution.",
                List.of(Measure.COST));
    }

    static Figure pauses(Contest contest) {
        return figure(
                "Pauses",
                contest,
                "Loop turns by the wall clock, so with any pause of the collector or the machine.",
                List.of(Measure.P999_TURN, Measure.LONGEST_TURN));
    }

    static Figure memory(Contest contest) {
        return figure(
                "Memory",
                contest,
                "Retained: the container and the handles, without payloads, over the peak of live timers.",
                List.of(Measure.RETAINED, Measure.ALLOCATED));
    }

    private static Figure figure(String kind, Contest contest, String note, List<Measure> measures) {
        List<Entry> rows = contest.entries().stream()
                .sorted(Comparator.comparing(Entry::role))
                .toList();
        int height = Math.max(2, rows.size()) * ROW;
        int panelWidth = (Figure.WIDTH - PANELS_LEFT) / measures.size();
        return new Figure(
                Figure.name(
                        kind.toLowerCase(Locale.ROOT),
                        contest.workload(),
                        contest.comparison().gc()),
                kind + ": " + contest.label(),
                List.of(note),
                Figure.WIDTH,
                TOP + height + 38,
                canvas -> {
                    for (int i = 0; i < measures.size(); i++) {
                        Measure measure = measures.get(i);
                        int values = measure == Measure.COST ? 2 * VALUE_WIDTH : VALUE_WIDTH;
                        Plot.Box box = new Plot.Box(
                                PANELS_LEFT + i * panelWidth, TOP, panelWidth - values - Figure.MARGIN, height);
                        panel(canvas, box, rows, measure);
                    }
                    for (int row = 0; row < rows.size(); row++) {
                        canvas.subject(
                                rows.get(row).name(),
                                Figure.MARGIN,
                                TOP + (row + 0.5) * ROW,
                                PANELS_LEFT - Figure.MARGIN - 6);
                    }
                });
    }

    private static void panel(Canvas canvas, Plot.Box box, List<Entry> rows, Measure measure) {
        Stream<Entry> timed = rows.stream().filter(Entry::timed);
        DoubleStream values = measure == Measure.COST ? CostCharts.extent(timed) : timed.mapToDouble(measure::of);
        int labels = Math.max(4, box.width() / TICK_SPACING);
        Axis across = measure.isTime()
                ? Axis.log(values, box.width() / TICK_SPACING, measure::format)
                : Axis.linear(DoubleStream.concat(values, DoubleStream.of(1)), labels, Words::number);
        Plot plot = new Plot(box, across, new Axis(-box.height(), 0, false, List.of(), Words::number));
        for (int row = 0; row < rows.size(); row++) {
            Entry entry = rows.get(row);
            double depth = (row + 0.5) * ROW;
            if (entry.timed()) {
                mark(plot, entry, measure, -depth);
                canvas.line(box.left(), box.top() + depth, box.right(), box.top() + depth, Canvas.GRID);
                canvas.right(
                        measure.format(measure.of(entry)), box.right() + VALUE_WIDTH - 8, box.top() + depth, Pen.SMALL);
                if (measure == Measure.COST) {
                    canvas.left(entry.resolution(), box.right() + VALUE_WIDTH + 8, box.top() + depth, Pen.QUIET);
                }
            }
        }
        plot.draw(canvas, measure.isTime() ? "log scale" : "bytes", measure.title());
        for (int row = 0; row < rows.size(); row++) {
            if (!rows.get(row).timed()) {
                canvas.box(box.left(), box.top() + row * ROW + 2, box.width(), ROW - 4, Canvas.NO_DATA);
                canvas.centre(
                        rows.get(row).status().label(),
                        box.left() + box.width() / 2.0,
                        box.top() + (row + 0.5) * ROW,
                        Pen.QUIET);
            }
        }
    }

    private static void mark(Plot plot, Entry entry, Measure measure, double y) {
        Look look = Look.of(entry.name());
        Point point = new Point(measure.of(entry), y);
        if (measure.isTime() && point.x() == 0) {
            return; // A log axis has no place for it.
        }
        if (measure == Measure.COST) {
            plot.stroke(
                    look,
                    new Point(entry.cost().low(), y),
                    new Point(entry.cost().high(), y),
                    1.5f);
        } else if (!measure.isTime()) {
            plot.stroke(look, new Point(0, y), point, 3);
        }
        plot.curve(look, List.of(point));
    }
}
