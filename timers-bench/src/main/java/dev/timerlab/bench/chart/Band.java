package dev.timerlab.bench.chart;

/** What a {@link RowLayout} gives a chart to draw on: one row of a panel, or the whole panel. Values run across it. */
public final class Band {
    private static final int BAR_HEIGHT = 9;

    private final Canvas canvas;
    private final Plot.Box box;
    private final Axis across;
    private final double middle;
    private final int valueEdge;

    Band(Canvas canvas, Plot.Box box, Axis across, double middle, int valueEdge) {
        this.canvas = canvas;
        this.box = box;
        this.across = across;
        this.middle = middle;
        this.valueEdge = valueEdge;
    }

    public Canvas canvas() {
        return canvas;
    }

    /** One of some lines that share the band, counted from the top. They are centred in it, and at most {@code spacing} apart. */
    public Band line(int index, int lines, double spacing) {
        double step = Math.min(spacing, (box.height() - 4.0) / lines);
        return new Band(canvas, box, across, middle + step * (index - (lines - 1) / 2.0), valueEdge);
    }

    /** Where a value lies in the figure. */
    public Point place(double value) {
        return new Point(box.x(across, value), middle);
    }

    /** Tints the band between two values, either of which may lie beyond the axis. */
    public void shade(double from, double to, int rgb) {
        canvas.tint(place(from).x(), box.top(), place(to).x() - place(from).x(), box.height(), rgb, 0.1);
    }

    /** A line down the band at a value. */
    public void rule(double value, int rgb) {
        canvas.line(place(value).x(), box.top(), place(value).x(), box.bottom(), rgb);
    }

    /** A marker on its interval. */
    public void dot(Look look, Mark mark) {
        canvas.interval(look, place(mark.low()), place(mark.high()), 1.5f);
        canvas.marker(look, place(mark.value()).x(), middle);
    }

    /** Writes a figure in the column to the right of the band. */
    public void value(String text, Pen pen) {
        canvas.right(text, valueEdge, middle, pen);
    }

    /** A bar from zero, pale so that an interval shows on top of it. */
    void bar(Look look, double value) {
        double zero = place(0).x();
        canvas.tint(zero, middle - BAR_HEIGHT / 2.0, place(value).x() - zero, BAR_HEIGHT, look.rgb(), 0.25);
    }

    /** Greys the band out, and says why it has no mark. */
    void missing(String reason) {
        canvas.box(box.left(), box.top() + 2, box.width(), box.height() - 4, Canvas.NO_DATA);
        canvas.centre(reason, box.left() + box.width() / 2.0, middle, Pen.QUIET);
    }
}
