package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Canvas;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.Pen;
import dev.timerlab.bench.chart.Plot;
import dev.timerlab.bench.chart.Point;
import dev.timerlab.bench.chart.Shape;
import dev.timerlab.bench.result.Cell;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A band for each subject, in which each of its cells is a marker at its ratio. */
final class ChangeChart {
    private static final int TOP = 22;
    private static final int BAND = 46;
    private static final int TALLY_WIDTH = 120;
    private static final int PLOT_WIDTH = 380;
    private static final int MOST_WITH_INTERVALS = 12;
    private static final int WASH = 0xEEF2F6;
    private static final int INK = 0x57606A;
    private static final int GREY = 0xA8B0B9;
    private static final int RED = 0xD55E00;
    private static final int BLUE = 0x0072B2;

    private ChangeChart() {}

    static Figure of(List<Change> changes, Map<String, Look> looks, double threshold) {
        List<List<Change>> subjects = List.copyOf(changes.stream()
                .collect(
                        Collectors.groupingBy(change -> change.cell().queue(), LinkedHashMap::new, Collectors.toList()))
                .values());
        int names =
                Canvas.roomFor(subjects.stream().map(same -> same.get(0).cell().queue()));
        Plot.Box box = new Plot.Box(Figure.MARGIN + names, TOP, PLOT_WIDTH, BAND * subjects.size());
        double edge = 1 + threshold;
        Axis across = axis(DoubleStream.concat(
                Mark.extent(changes.stream().map(ChangeChart::mark)), DoubleStream.of(1 / edge, edge)));
        return new Figure(
                RunDiff.CHART,
                changes.stream().anyMatch(change -> change.drift().isPresent())
                        ? "Cost after over cost before, net of drift"
                        : "Cost after over cost before",
                List.of(
                        "Each mark is a cell: an orange triangle is slower, a blue one faster, a solid dot the same, and a hollow one inconclusive. The shaded"
                                + " stripe is the threshold. Bars are 95% intervals, drawn where a subject has up to "
                                + MOST_WITH_INTERVALS + " cells."),
                box.right() + TALLY_WIDTH + Figure.MARGIN,
                box.bottom() + 38,
                canvas -> {
                    Plot plot = new Plot(box, across, new Axis(-subjects.size(), 0, false, List.of(), Units::number));
                    double from = plot.place(new Point(1 / edge, 0)).x();
                    double middle = plot.place(new Point(1, 0)).x();
                    canvas.box(from, box.top(), 2 * (middle - from), box.height(), WASH);
                    for (int row = 0; row < subjects.size(); row++) {
                        List<Change> cells = subjects.get(row);
                        String name = cells.get(0).cell().queue();
                        int top = box.top() + row * BAND;
                        canvas.line(Figure.MARGIN, top, box.right() + TALLY_WIDTH, top, Canvas.GRID);
                        canvas.subject(
                                name, Objects.requireNonNull(looks.get(name)), Figure.MARGIN, top + BAND / 2.0, names);
                        tally(canvas, cells, box.right() + 12, top + BAND / 2.0);
                        marks(plot, cells, row);
                    }
                    plot.draw(canvas, "faster to the left, slower to the right (log scale)", "");
                    canvas.line(middle, box.top(), middle, box.bottom(), INK);
                });
    }

    /** Symmetric about 1, so that a gain and a loss look alike. */
    private static Axis axis(DoubleStream ratios) {
        double reach = 1.1
                * Math.max(
                        1.4,
                        ratios.map(ratio -> Math.max(ratio, 1 / ratio)).max().orElse(1));
        Axis round = Axis.log(DoubleStream.of(1 / reach, reach), 9, ratio -> Units.number(ratio) + "×");
        return reach > 2
                ? round
                : new Axis(
                        1 / reach,
                        reach,
                        true,
                        Stream.of(0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75)
                                .filter(tick -> 1 / reach < tick && tick < reach)
                                .toList(),
                        round.format());
    }

    private static void marks(Plot plot, List<Change> cells, int row) {
        for (int i = 0; i < cells.size(); i++) {
            Mark ratio = mark(cells.get(i));
            Look look = look(cells.get(i).verdict());
            double y = -(row + 0.1 + 0.8 * (i + 0.5) / cells.size());
            if (ratio.isPresent()) {
                Cell cell = cells.get(i).cell();
                plot.tag(Map.of(
                        "subject", cell.queue(),
                        "workload", cell.comparison().workload(),
                        "timers", Units.count(cell.comparison().size()),
                        "collector", cell.comparison().collector()));
                if (cells.size() <= MOST_WITH_INTERVALS) {
                    plot.stroke(look, new Point(ratio.low(), y), new Point(ratio.high(), y), 1);
                }
                plot.curve(look, List.of(new Point(ratio.value(), y)));
            }
        }
    }

    private static Mark mark(Change change) {
        return change.ratio()
                .map(ratio -> new Mark(ratio.value(), ratio.low(), ratio.high()))
                .orElse(Mark.NONE);
    }

    private static Look look(ChangeVerdict verdict) {
        return switch (verdict) {
            case SLOWER, BROKEN -> new Look(RED, Shape.RIGHT, true);
            case FASTER, MENDED -> new Look(BLUE, Shape.LEFT, true);
            case SAME -> new Look(INK, Shape.CIRCLE, true);
            case INCONCLUSIVE -> new Look(GREY, Shape.CIRCLE, false);
        };
    }

    private static void tally(Canvas canvas, List<Change> cells, double x, double y) {
        Pen pen = cells.stream().anyMatch(change -> change.verdict().isRegression()) ? Pen.STRONG : Pen.QUIET;
        List<String> lines = ChangeVerdict.tally(cells).stream().limit(3).toList();
        for (int line = 0; line < lines.size(); line++) {
            canvas.left(lines.get(line), x, y + 13 * (line - (lines.size() - 1) / 2.0), line == 0 ? pen : Pen.QUIET);
        }
    }
}
