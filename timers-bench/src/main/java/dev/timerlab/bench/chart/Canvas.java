package dev.timerlab.bench.chart;

import dev.timerlab.bench.Terminal;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Text, rules and markers, in units of a CSS pixel from the top left, with colours as 0xRRGGBB. A text's {@code y} is that of its middle. */
public record Canvas(Graphics2D graphics) {
    public static final int GRID = 0xE4E7EB;
    public static final int NO_DATA = 0xF0F1F3;
    public static final int RULE = 0xA8B0B9;
    public static final int INK = 0x57606A;
    static final double MARKER_RADIUS = 5;
    private static final float[] DASHES = {5, 3};

    public void left(String text, double x, double y, Pen pen) {
        text(text, x, y, pen, 0);
    }

    public void centre(String text, double x, double y, Pen pen) {
        text(text, x, y, pen, 0.5);
    }

    public void right(String text, double x, double y, Pen pen) {
        text(text, x, y, pen, 1);
    }

    /** Says what a part of a chart is about, such as {@code subject} and its name, so that a page's filters act on it. */
    public void tagged(Map<String, String> tags, Runnable drawing) {
        if (graphics instanceof SvgGraphics svg && !tags.isEmpty()) {
            svg.tagged(tags, drawing);
        } else {
            drawing.run();
        }
    }

    /** In an SVG, shows a text while the pointer rests on a place. */
    public void tooltip(String text, Point place) {
        if (graphics instanceof SvgGraphics svg) {
            svg.tooltip(text, place.x(), place.y());
        }
    }

    public void line(double fromX, double fromY, double toX, double toY, int rgb) {
        draw(new Line2D.Double(fromX, fromY, toX, toY), new Color(rgb), new BasicStroke(0.75f));
    }

    public void box(double x, double y, double width, double height, int rgb) {
        graphics.setColor(new Color(rgb));
        graphics.fill(new Rectangle2D.Double(x, y, width, height));
    }

    /** A box through which the grid shows. */
    void tint(double x, double y, double width, double height, int rgb, double opacity) {
        graphics.setColor(new Color((int) (255 * opacity) << 24 | rgb, true));
        graphics.fill(new Rectangle2D.Double(x, y, width, height));
    }

    void interval(Look look, Point from, Point to, float width) {
        if (!from.equals(to)) {
            draw(path(List.of(from, to)), look.colour(), stroke(width, null));
        }
    }

    /** A subject's markers, joined by its line. */
    void curve(Look look, List<Point> points) {
        if (points.size() > 1) {
            draw(path(points), look.colour(), stroke(look.standsOut() ? 3 : 1.4f, look.solid() ? null : DASHES));
        }
        points.forEach(point -> marker(look, point.x(), point.y()));
    }

    /** Fills a polygon. */
    void area(List<Point> corners, int rgb) {
        graphics.setColor(new Color(rgb));
        graphics.fill(polygon(corners));
    }

    public void frame(double x, double y, double width, double height, int rgb) {
        draw(new Rectangle2D.Double(x, y, width, height), new Color(rgb), new BasicStroke(1.5f));
    }

    public void marker(Look look, double x, double y) {
        if (graphics instanceof SvgGraphics svg) {
            svg.marker(look, x, y);
            return;
        }
        Path2D shape = polygon(look.shape().corners().stream()
                .map(corner -> new Point(x + MARKER_RADIUS * corner.x(), y + MARKER_RADIUS * corner.y()))
                .toList());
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

    /** Writes a text with a share of its width left of {@code x}. */
    private void text(String text, double x, double y, Pen pen, double share) {
        graphics.setFont(pen.font());
        graphics.setColor(pen.colour());
        double baseline = y + 0.36 * pen.font().getSize();
        if (graphics instanceof SvgGraphics svg) {
            svg.text(text, x, baseline, share);
        } else {
            graphics.drawString(Terminal.oneLine(text), (float) (x - share * pen.width(text)), (float) baseline);
        }
    }

    private void draw(java.awt.Shape shape, Color colour, BasicStroke stroke) {
        graphics.setColor(colour);
        graphics.setStroke(stroke);
        graphics.draw(shape);
    }

    private static BasicStroke stroke(float width, float @Nullable [] dashes) {
        return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0);
    }

    private static Path2D path(List<Point> points) {
        Path2D shape = new Path2D.Double();
        shape.moveTo(points.get(0).x(), points.get(0).y());
        points.stream().skip(1).forEach(point -> shape.lineTo(point.x(), point.y()));
        return shape;
    }

    private static Path2D polygon(List<Point> corners) {
        Path2D shape = path(corners);
        shape.closePath();
        return shape;
    }
}
