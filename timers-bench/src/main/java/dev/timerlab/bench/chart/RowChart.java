package dev.timerlab.bench.chart;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A row for each subject and a panel for each measure: bars on a linear scale and dots on a logarithmic one, with their intervals and values. */
public record RowChart(List<Panel> panels, List<Row> rows) {
    private static final int ROW = 22;
    private static final int VALUE_WIDTH = 58;

    /** A measure. Its title goes above it, and {@code unit} below. Logarithmic panels of one unit share their scale. */
    public record Panel(String title, String unit, boolean logarithmic, DoubleFunction<String> format) {}

    /**
     * A subject.
     *
     * @param marks one for each panel
     * @param note stands in place of a mark that is {@link Mark#NONE}; in a row that has all its marks, it follows them
     */
    public record Row(String name, Look look, List<Mark> marks, String note) {
        private RowLayout.Label label() {
            boolean follows = !note.isEmpty() && marks.stream().allMatch(Mark::isPresent);
            return new RowLayout.Label(name, look, follows ? List.of(note) : List.of());
        }
    }

    /** A figure that is wider than usual only if the names or the panels need it. */
    public Figure figure(String name, String title, List<String> notes) {
        return new RowLayout(
                        List.of(),
                        rows.stream().map(Row::label).toList(),
                        ROW,
                        VALUE_WIDTH,
                        IntStream.range(0, panels.size()).mapToObj(this::panel).toList())
                .figure(name, title, notes);
    }

    private RowLayout.Panel panel(int index) {
        Panel panel = panels.get(index);
        Map<RowLayout.Label, Consumer<Band>> drawings = new HashMap<>();
        rows.forEach(row -> drawings.merge(
                row.label(), band -> draw(band, panel, row, row.marks().get(index)), Consumer::andThen));
        return new RowLayout.Panel(
                panel.title(),
                panel.unit(),
                labels -> axis(index, labels),
                band -> shadeBelowFloor(band, index),
                drawings);
    }

    private Axis axis(int index, int labels) {
        Panel panel = panels.get(index);
        DoubleStream extent = Mark.extent(IntStream.range(0, panels.size())
                .filter(other -> other == index
                        || (panel.logarithmic() && panels.get(other).unit().equals(panel.unit())))
                .boxed()
                .flatMap(other -> rows.stream().map(row -> row.marks().get(other))));
        return panel.logarithmic()
                ? Axis.log(extent, labels, panel.format())
                : Axis.linear(DoubleStream.concat(extent, DoubleStream.of(1)), Math.max(4, labels), panel.format());
    }

    /** A floor is drawn only for a measure in which it really is the lowest. */
    private void shadeBelowFloor(Band band, int index) {
        rows.stream()
                .filter(row -> panels.get(index).logarithmic()
                        && row.marks().get(index).value() > 0)
                .min(Comparator.comparingDouble(row -> row.marks().get(index).value()))
                .filter(lowest -> lowest.look().equals(Look.FLOOR))
                .ifPresent(floor -> band.canvas()
                        .tagged(
                                Look.tag(floor.name()),
                                () -> band.shade(0, floor.marks().get(index).value(), Canvas.INK)));
    }

    private static void draw(Band band, Panel panel, Row row, Mark mark) {
        if (!mark.isPresent()) {
            band.missing(row.note());
            return;
        }
        band.value(panel.format().apply(mark.value()), Pen.SMALL);
        if (!panel.logarithmic()) {
            band.bar(row.look(), mark.value());
        }
        // A logarithmic axis has no place for zero.
        if (!panel.logarithmic() || mark.value() > 0) {
            band.dot(row.look(), mark);
        }
    }
}
