package dev.timerlab.bench.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Lines of markers with intervals, each named at its end. Lines of one dot make a scatter plot.
 *
 * @param notesTitle heads the lines' notes; may be empty
 * @param apart whether to set the lines slightly apart sideways, so that their intervals show
 */
public record LineChart(
        Axis across, String acrossTitle, Axis up, String upTitle, List<Line> lines, String notesTitle, boolean apart) {
    private static final int LEFT = 66;
    private static final int TOP = 22;
    private static final int BELOW = 38;
    private static final int LEAST_WIDTH = 320;

    /** The share of the axis over which lines are set apart, at most. */
    private static final double SPREAD = 0.05;

    /** A subject's dots, in the order in which they are joined, and a short note for beside its name. */
    public record Line(String name, Look look, String note, List<Dot> dots) {}

    /** A mark at a place along the horizontal axis. */
    public record Dot(double x, Mark y) {}

    /** With no title over the notes, and each dot in its true place. */
    public LineChart(Axis across, String acrossTitle, Axis up, String upTitle, List<Line> lines) {
        this(across, acrossTitle, up, upTitle, lines, "", false);
    }

    /** A figure that is wider than usual only if the names need it. */
    public Figure figure(String name, String title, List<String> notes) {
        int names = Canvas.roomFor(lines.stream().map(Line::name));
        int side = Labels.GUTTER
                + names
                + Figure.MARGIN
                + (int) lines.stream()
                        .mapToDouble(line -> Pen.QUIET.width(line.note()))
                        .max()
                        .orElse(0);
        Plot.Box box = new Plot.Box(
                LEFT,
                TOP,
                Math.max(LEAST_WIDTH, Figure.WIDTH - LEFT - side),
                Math.max(220, 130 + Labels.SPACING * lines.size()));
        int width = box.right() + side;
        return new Figure(name, title, notes, width, box.bottom() + BELOW, canvas -> {
            Plot plot = new Plot(box, across, up);
            List<Labels.Label> labels = new ArrayList<>();
            for (int i = 0; i < lines.size(); i++) {
                trace(plot, lines.get(i), shift(i)).ifPresent(labels::add);
                if (lines.get(i).look().equals(Look.FLOOR)) {
                    shadeBelow(canvas, plot, lines.get(i), shift(i));
                }
            }
            Labels.draw(canvas, plot, labels, names);
            plot.draw(canvas, acrossTitle, upTitle);
            for (int i = 0; i < lines.size(); i++) {
                tooltips(canvas, plot, lines.get(i), shift(i));
            }
            canvas.right(notesTitle, width - Figure.MARGIN, TOP - 12, Pen.QUIET);
        });
    }

    /** How far a line is set sideways, as a share of the axis. */
    private double shift(int line) {
        return apart ? Math.min(0.004, SPREAD / lines.size()) * (line - (lines.size() - 1) / 2.0) : 0;
    }

    private void shadeBelow(Canvas canvas, Plot plot, Line floor, double shift) {
        List<Point> corners = new ArrayList<>(floor.dots().stream()
                .filter(dot -> dot.y().isPresent())
                .map(dot -> plot.place(
                        new Point(across.shift(dot.x(), shift), dot.y().value())))
                .toList());
        if (corners.size() > 1) {
            corners.add(
                    new Point(corners.get(corners.size() - 1).x(), plot.box().bottom()));
            corners.add(new Point(corners.get(0).x(), plot.box().bottom()));
            canvas.tagged(Look.tag(floor.name()), () -> canvas.area(corners, Canvas.GRID));
        }
    }

    private void tooltips(Canvas canvas, Plot plot, Line line, double shift) {
        canvas.tagged(
                Look.tag(line.name()),
                () -> line.dots().stream()
                        .filter(dot -> dot.y().isPresent())
                        .forEach(dot -> canvas.tooltip(
                                line.name() + ": " + dot.y().text(up.format()),
                                plot.place(new Point(
                                        across.shift(dot.x(), shift), dot.y().value())))));
    }

    /** Adds a line, broken wherever it has no value, and returns the label for its end. */
    private Optional<Labels.Label> trace(Plot plot, Line line, double shift) {
        plot.tag(Look.tag(line.name()));
        List<List<Point>> stretches = new ArrayList<>(List.of(new ArrayList<>()));
        for (Dot dot : line.dots()) {
            double x = across.shift(dot.x(), shift);
            if (dot.y().isPresent()) {
                plot.stroke(
                        line.look(),
                        new Point(x, dot.y().low()),
                        new Point(x, dot.y().high()),
                        1);
                stretches.get(stretches.size() - 1).add(new Point(x, dot.y().value()));
            } else {
                stretches.add(new ArrayList<>());
            }
        }
        stretches.removeIf(List::isEmpty);
        stretches.forEach(stretch -> plot.curve(line.look(), stretch));
        return stretches.stream()
                .flatMap(List::stream)
                .reduce((earlier, later) -> later)
                .map(end -> new Labels.Label(line.name(), line.look(), line.note(), end));
    }
}
