package dev.timerlab.bench.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** Text, rules and markers. A text's {@code y} is that of its middle. */
record Canvas(Graphics2D graphics) {
    static final int GRID = 0xE4E7EB;
    static final int RULE = 0xA8B0B9;
    private static final double MARKER_RADIUS = 5;

    void left(String text, double x, double y, Pen pen) {
        graphics.setFont(pen.font());
        graphics.setColor(pen.colour());
        graphics.drawString(
                Words.oneLine(text), (float) x, (float) (y + 0.36 * pen.font().getSize()));
    }

    void centre(String text, double x, double y, Pen pen) {
        left(text, x - pen.width(text) / 2, y, pen);
    }

    void right(String text, double x, double y, Pen pen) {
        left(text, x - pen.width(text), y, pen);
    }

    void line(double fromX, double fromY, double toX, double toY, int rgb) {
        graphics.setColor(new Color(rgb));
        graphics.setStroke(new BasicStroke(0.75f));
        graphics.draw(new Line2D.Double(fromX, fromY, toX, toY));
    }

    void box(double x, double y, double width, double height, int rgb) {
        graphics.setColor(new Color(rgb));
        graphics.fill(new Rectangle2D.Double(x, y, width, height));
    }

    void frame(double x, double y, double width, double height, int rgb) {
        graphics.setColor(new Color(rgb));
        graphics.setStroke(new BasicStroke(1.5f));
        graphics.draw(new Rectangle2D.Double(x, y, width, height));
    }

    void marker(Look look, double x, double y) {
        Path2D shape = new Path2D.Double();
        List<Point> corners = look.outline().corners();
        shape.moveTo(
                x + MARKER_RADIUS * corners.get(0).x(),
                y + MARKER_RADIUS * corners.get(0).y());
        corners.forEach(corner -> shape.lineTo(x + MARKER_RADIUS * corner.x(), y + MARKER_RADIUS * corner.y()));
        shape.closePath();
        graphics.setColor(look.solid() ? look.colour() : Color.WHITE);
        graphics.fill(shape);
        graphics.setColor(look.colour());
        graphics.setStroke(new BasicStroke(look.solid() ? 0.75f : 1.5f));
        graphics.draw(shape);
    }

    /** A subject's marker and name, within {@code room}. */
    void subject(String name, double x, double y, double room) {
        Pen pen = Pen.forSubject(name);
        marker(Look.of(name), x + 7, y);
        left(pen.fit(name, room - 20), x + 20, y, pen);
    }
}
