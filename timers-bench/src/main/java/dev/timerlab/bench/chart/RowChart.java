package dev.timerlab.bench.chart;

import dev.timerlab.bench.Units;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A row for each subject and a panel for each measure: bars on a linear scale and dots on a logarithmic one, with their intervals and values. */
public record RowChart(List<Panel> panels, List<Row> rows) {
    private static final int ROW = 22;
    private static final int TOP = 22;
    private static final int PANELS_WIDTH = 504;
    private static final int LEAST_PANEL_WIDTH = 220;
    private static final int VALUE_WIDTH = 68;
    private static final int TICK_SPACING = 52;

    /** A measure. Its title goes above it, and {@code unit} below. Logarithmic panels of one unit share their scale. */
    public record Panel(String title, String unit, boolean logarithmic, DoubleFunction<String> format) {}

    /**
     * A subject.
     *
     * @param marks one for each panel
     * @param note stands in place of a mark that is {@link Mark#NONE}; in a row that has all its marks, it follows them
     */
    public record Row(String name, Look look, List<Mark> marks, String note) {
        private String trailer() {
            return marks.stream().allMatch(Mark::isPresent) ? note : "";
        }
    }

    /** A figure that is wider than usual only if the names or the panels need it. */
    public Figure figure(String name, String title, List<String> notes) {
        int names = Canvas.roomFor(rows.stream().map(Row::name));
        int left = Figure.MARGIN + names + 14;
        int trailers = (int) rows.stream()
                .mapToDouble(row -> Pen.QUIET.width(row.trailer()))
                .max()
                .orElse(0);
        int panelWidth = Math.max(LEAST_PANEL_WIDTH, (PANELS_WIDTH - trailers) / panels.size());
        int right = left + panelWidth * panels.size();
        int height = Math.max(2, rows.size()) * ROW;
        return new Figure(name, title, notes, right + trailers, TOP + height + 38, canvas -> {
            for (int i = 0; i < panels.size(); i++) {
                panel(
                        canvas,
                        new Plot.Box(left + i * panelWidth, TOP, panelWidth - VALUE_WIDTH - Figure.MARGIN, height),
                        i);
            }
            for (int i = 0; i < rows.size(); i++) {
                Row row = rows.get(i);
                double y = TOP + (i + 0.5) * ROW;
                canvas.tagged(Look.tag(row.name()), () -> {
                    canvas.subject(row.name(), row.look(), Figure.MARGIN, y, names);
                    canvas.left(row.trailer(), right - Figure.MARGIN, y, Pen.QUIET);
                });
            }
        });
    }

    private void panel(Canvas canvas, Plot.Box box, int index) {
        Panel panel = panels.get(index);
        DoubleStream extent = Mark.extent(IntStream.range(0, panels.size())
                .filter(other -> other == index
                        || (panel.logarithmic() && panels.get(other).unit().equals(panel.unit())))
                .boxed()
                .flatMap(other -> rows.stream().map(row -> row.marks().get(other))));
        int labels = box.width() / TICK_SPACING;
        Axis across = panel.logarithmic()
                ? Axis.log(extent, labels, panel.format())
                : Axis.linear(DoubleStream.concat(extent, DoubleStream.of(1)), Math.max(4, labels), panel.format());
        Plot plot = new Plot(box, across, new Axis(-box.height(), 0, false, List.of(), Units::number));
        if (panel.logarithmic()) {
            shadeBelowFloor(canvas, plot, index);
        }
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            double depth = (i + 0.5) * ROW;
            if (row.marks().get(index).isPresent()) {
                plot.tag(Look.tag(row.name()));
                mark(plot, row.look(), row.marks().get(index), panel.logarithmic(), -depth);
                canvas.line(box.left(), box.top() + depth, box.right(), box.top() + depth, Canvas.GRID);
            }
        }
        plot.draw(canvas, panel.unit(), panel.title());
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            Mark mark = row.marks().get(index);
            double y = box.top() + (i + 0.5) * ROW;
            canvas.tagged(Look.tag(row.name()), () -> {
                if (mark.isPresent()) {
                    canvas.right(panel.format().apply(mark.value()), box.right() + VALUE_WIDTH - 8, y, Pen.SMALL);
                } else {
                    canvas.box(box.left(), y - ROW / 2.0 + 2, box.width(), ROW - 4, Canvas.NO_DATA);
                    canvas.centre(row.note(), box.left() + box.width() / 2.0, y, Pen.QUIET);
                }
            });
        }
    }

    /** A floor is drawn only for a measure in which it really is the lowest. */
    private void shadeBelowFloor(Canvas canvas, Plot plot, int index) {
        rows.stream()
                .filter(row -> row.marks().get(index).value() > 0)
                .min(Comparator.comparingDouble(row -> row.marks().get(index).value()))
                .filter(lowest -> lowest.look().equals(Look.FLOOR))
                .ifPresent(floor -> {
                    Plot.Box box = plot.box();
                    double edge = plot.place(new Point(floor.marks().get(index).value(), 0))
                            .x();
                    canvas.tagged(
                            Look.tag(floor.name()),
                            () -> canvas.box(box.left(), box.top(), edge - box.left(), box.height(), Canvas.GRID));
                });
    }

    private static void mark(Plot plot, Look look, Mark mark, boolean logarithmic, double y) {
        Point point = new Point(mark.value(), y);
        if (!logarithmic) {
            plot.bar(look, point);
        } else if (mark.value() <= 0) {
            return; // A log axis has no place for it.
        }
        plot.stroke(look, new Point(mark.low(), y), new Point(mark.high(), y), 1.5f);
        plot.curve(look, List.of(point));
    }
}
