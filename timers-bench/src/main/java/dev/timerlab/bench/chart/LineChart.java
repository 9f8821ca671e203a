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

    /** A figure that is wider than usual only if the names need it. On a phone, the names go below the plot. */
    public Figure figure(String name, String title, List<String> notes) {
        int names = Canvas.roomFor(lines.stream().map(Line::name));
        int noteWidth = (int) lines.stream()
                .mapToDouble(line -> Pen.QUIET.width(line.note()))
                .max()
                .orElse(0);
        int side = Labels.GUTTER + names + noteWidth + Figure.MARGIN;
        int height = Math.max(220, 130 + Labels.SPACING * lines.size());
        Plot.Box box = new Plot.Box(LEFT, TOP, Math.max(LEAST_WIDTH, Figure.WIDTH - LEFT - side), height);
        Figure wide = new Figure(name, title, notes, box.right() + side, box.bottom() + BELOW, canvas -> {
            Labels.draw(canvas, draw(canvas, box), box.right() + Labels.GUTTER, names, box.top(), box.bottom());
            canvas.right(notesTitle, box.right() + side - Figure.MARGIN, TOP - 12, Pen.QUIET);
        });
        int right = Figure.PHONE_WIDTH - Figure.MARGIN;
        int top = box.bottom() + BELOW + Labels.SPACING;
        int bottom = top + Labels.SPACING * (lines.size() - 1);
        return wide.withNarrow(new Figure(name + "_narrow", title, notes, Figure.PHONE_WIDTH, bottom + 8, canvas -> {
            List<Labels.Label> labels = draw(canvas, new Plot.Box(LEFT, TOP, right - LEFT, height));
            Labels.draw(canvas, labels, Figure.MARGIN, right - Figure.MARGIN - noteWidth, top, bottom);
            canvas.right(notesTitle, right, top - Labels.SPACING, Pen.QUIET);
        }));
    }

    /** Draws the axes and the lines, and returns the labels for the lines' ends. */
    private List<Labels.Label> draw(Canvas canvas, Plot.Box box) {
        Plot plot = new Plot(box, across, up);
        List<Labels.Label> labels = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).look().equals(Look.FLOOR)) {
                shadeBelow(canvas, plot, lines.get(i), shift(i));
            }
        }
        plot.frame(canvas, acrossTitle, upTitle);
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            double shift = shift(i);
            canvas.tagged(
                    Look.tag(line.name()),
                    () -> trace(canvas, plot, line, shift).ifPresent(labels::add));
        }
        return labels;
    }

    /** How far a line is set sideways, as a share of the axis. */
    private double shift(int line) {
        return apart ? Math.min(0.004, SPREAD / lines.size()) * (line - (lines.size() - 1) / 2.0) : 0;
    }

    private void shadeBelow(Canvas canvas, Plot plot, Line floor, double shift) {
        List<Point> corners = new ArrayList<>(floor.dots().stream()
                .filter(dot -> dot.y().isPresent())
                .map(dot -> plot.place(across.shift(dot.x(), shift), dot.y().value()))
                .toList());
        if (corners.size() > 1) {
            corners.add(
                    new Point(corners.get(corners.size() - 1).x(), plot.box().bottom()));
            corners.add(new Point(corners.get(0).x(), plot.box().bottom()));
            canvas.tagged(Look.tag(floor.name()), () -> canvas.area(corners, Canvas.GRID));
        }
    }

    /** Draws a line, broken wherever it has no value, and returns the label for its end. */
    private Optional<Labels.Label> trace(Canvas canvas, Plot plot, Line line, double shift) {
        Optional<Labels.Label> label = Optional.empty();
        List<Point> stretch = new ArrayList<>();
        List<Runnable> tooltips = new ArrayList<>();
        for (Dot dot : line.dots()) {
            double x = across.shift(dot.x(), shift);
            Mark mark = dot.y();
            if (mark.isPresent()) {
                Point place = plot.place(x, mark.value());
                canvas.interval(line.look(), plot.place(x, mark.low()), plot.place(x, mark.high()), 1);
                stretch.add(place);
                tooltips.add(() -> canvas.tooltip(line.name() + ": " + mark.text(up.format()), place));
                label = Optional.of(new Labels.Label(line.name(), line.look(), line.note(), place.y()));
            } else {
                canvas.curve(line.look(), stretch);
                stretch.clear();
            }
        }
        canvas.curve(line.look(), stretch);
        tooltips.forEach(Runnable::run);
        return label;
    }
}
