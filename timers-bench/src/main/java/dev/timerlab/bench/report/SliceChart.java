package dev.timerlab.bench.report;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Canvas;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Plot;
import dev.timerlab.bench.chart.Point;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Metric;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** The raw samples of one comparison: a band for each subject, a line in it for each fork, and a tick for each slice. */
final class SliceChart {
    private static final int TOP = 22;
    private static final int BAND = 26;
    private static final int BELOW = 38;
    private static final int PLOT_WIDTH = 480;
    private static final double TALLEST_TICK = 6;

    private SliceChart() {}

    /** Empty if the run kept no slices. */
    static Optional<Figure> of(ComparisonResult comparison) {
        List<CellResult> cells = comparison.timed().stream()
                .filter(cell -> slices(cell).findAny().isPresent())
                .toList();
        if (cells.isEmpty()) {
            return Optional.empty();
        }
        int names = Canvas.roomFor(cells.stream().map(CellResult::name));
        Plot.Box box = new Plot.Box(Figure.MARGIN + names + 14, TOP, PLOT_WIDTH, Math.max(2, cells.size()) * BAND);
        Axis across = Axis.log(cells.stream().flatMapToDouble(SliceChart::slices), 9, Units::number);
        return Optional.of(new Figure(
                comparison.chartName(Topic.SLICES.id(), comparison.workload(), Integer.toString(comparison.size())),
                Topic.SLICES.title() + ": " + comparison.label(),
                Topic.SLICES.notes(List.of(comparison)),
                box.right() + 24,
                box.bottom() + BELOW,
                canvas -> {
                    Plot plot = new Plot(box, across, new Axis(0, 1, false, List.of(), Units::number));
                    plot.draw(canvas, "log scale", Metric.NS_PER_OP.title());
                    for (int i = 0; i < cells.size(); i++) {
                        CellResult cell = cells.get(i);
                        Look look = comparison.look(cell.name());
                        int top = TOP + i * BAND;
                        canvas.line(box.left(), top, box.right(), top, Canvas.GRID);
                        canvas.tagged(Look.tag(cell.name()), () -> {
                            canvas.subject(cell.name(), look, Figure.MARGIN, top + BAND / 2.0, names);
                            band(canvas, plot, cell.forks(), look, top);
                        });
                    }
                }));
    }

    private static void band(Canvas canvas, Plot plot, List<Fork> forks, Look look, int top) {
        double line = Math.min(TALLEST_TICK, (BAND - 4.0) / forks.size());
        double y = top + (BAND - line * forks.size()) / 2;
        for (Fork fork : forks) {
            for (double slice : fork.slices()) {
                canvas.box(Math.rint(plot.place(new Point(slice, 0)).x()) - 1, y, 2, 0.8 * line, look.rgb());
            }
            y += line;
        }
    }

    private static DoubleStream slices(CellResult cell) {
        return cell.forks().stream().flatMap(fork -> fork.slices().stream()).mapToDouble(slice -> slice);
    }
}
