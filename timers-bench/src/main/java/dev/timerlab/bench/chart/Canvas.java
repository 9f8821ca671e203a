package dev.timerlab.bench.chart;

import dev.timerlab.bench.Terminal;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.Stream;

/** Text, rules and markers, in units of a CSS pixel from the top left, with colours as 0xRRGGBB. A text's {@code y} is that of its middle. */
public record Canvas(Graphics2D graphics) {
    public static final int GRID = 0xE4E7EB;
    public static final int NO_DATA = 0xF0F1F3;
    public static final int RULE = 0xA8B0B9;
    private static final double MARKER_RADIUS = 5;

    public void left(String text, double x, double y, Pen pen) {
        graphics.setFont(pen.font());
        graphics.setColor(pen.colour());
        graphics.drawString(Terminal.oneLine(text), (float) x, (float)
                (y + 0.36 * pen.font().getSize()));
    }

    public void centre(String text, double x, double y, Pen pen) {
        left(text, x - pen.width(text) / 2, y, pen);
    }

    public void right(String text, double x, double y, Pen pen) {
        left(text, x - pen.width(text), y, pen);
    }

    public void line(double fromX, double fromY, double toX, double toY, int rgb) {
        draw(new Line2D.Double(fromX, fromY, toX, toY), new Color(rgb), new BasicStroke(0.75f));
    }

    /** Leads the eye to a label. It is dotted, so as not to be taken for data. */
    void leader(double fromX, double fromY, double toX, double toY) {
        BasicStroke dotted = new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {1, 2}, 0);
        draw(new Line2D.Double(fromX, fromY, toX, toY), new Color(RULE), dotted);
    }

    public void box(double x, double y, double width, double height, int rgb) {
        graphics.setColor(new Color(rgb));
        graphics.fill(new Rectangle2D.Double(x, y, width, height));
    }

    public void frame(double x, double y, double width, double height, int rgb) {
        draw(new Rectangle2D.Double(x, y, width, height), new Color(rgb), new BasicStroke(1.5f));
    }

    public void dashedFrame(double x, double y, double width, double height, int rgb) {
        BasicStroke dashed =
                new BasicStroke(1.25f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER, 1, new float[] {4, 3}, 0);
        draw(new Rectangle2D.Double(x, y, width, height), new Color(rgb), dashed);
    }

    public void marker(Look look, double x, double y) {
        Path2D shape = new Path2D.Double();
        List<Point> corners = look.shape().corners();
        shape.moveTo(
                x + MARKER_RADIUS * corners.get(0).x(),
                y + MARKER_RADIUS * corners.get(0).y());
        corners.forEach(corner -> shape.lineTo(x + MARKER_RADIUS * corner.x(), y + MARKER_RADIUS * corner.y()));
        shape.closePath();
        graphics.setColor(look.solid() ? look.colour() : Color.WHITE);
        graphics.fill(shape);
        draw(shape, look.colour(), new BasicStroke(look.solid() ? 0.75f : 1.5f));
    }

    /** A subject's marker and name, within {@code room}. */
    public void subject(String name, Look look, double x, double y, double room) {
        Pen pen = look.pen();
        marker(look, x + 7, y);
        left(pen.fit(name, room - 20), x + 20, y, pen);
    }

    /** The room that {@link #subject} needs for some names: enough for the longest, within reason. */
    public static int roomFor(Stream<String> names) {
        double longest = names.mapToDouble(Pen.PLAIN::width).max().orElse(0);
        return (int) Math.max(146, Math.min(340, longest + 30));
    }

    private void draw(java.awt.Shape shape, Color colour, BasicStroke stroke) {
        graphics.setColor(colour);
        graphics.setStroke(stroke);
        graphics.draw(shape);
    }
}
