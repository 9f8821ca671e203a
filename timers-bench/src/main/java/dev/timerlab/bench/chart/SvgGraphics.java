package dev.timerlab.bench.chart;

import de.erichseifert.vectorgraphics2d.VectorGraphics2D;
import dev.timerlab.bench.Terminal;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Turns what is drawn on it into the elements of an SVG. XChart's own export cannot put tags or tooltips on a part of a
 * chart, and it is too verbose for a page with hundreds of charts. This writer ignores clips and images.
 */
final class SvgGraphics extends VectorGraphics2D {
    /** How far the straight pieces of a curve may stray from it, in pixels. */
    private static final double FLATNESS = 0.1;

    private final StringBuilder elements = new StringBuilder();
    private final StringBuilder pathStyle = new StringBuilder();
    private final List<Look> markers = new ArrayList<>();
    private final String idPrefix;

    /** The prefix keeps the ids of this chart apart from those of the others on a page. */
    SvgGraphics(String idPrefix) {
        this.idPrefix = idPrefix;
    }

    static String escape(String text) {
        return Terminal.oneLine(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    /** All that was drawn, to go inside an {@code svg} element. */
    String content() {
        append("<defs>");
        for (int i = 0; i < markers.size(); i++) {
            append("<g id=\"" + idPrefix + i + "\" transform=\"scale(" + number(Canvas.MARKER_RADIUS) + ")\">"
                    + markers.get(i).svg() + "</g>");
        }
        append("</defs>");
        return elements.toString();
    }

    @Override
    public void draw(java.awt.Shape shape) {
        BasicStroke stroke = (BasicStroke) getStroke();
        float[] dashes = stroke.getDashArray();
        path(
                shape,
                "fill=\"none\" " + paint("stroke") + " stroke-width=\"" + stroke.getLineWidth() + "\""
                        + (dashes == null ? "" : " stroke-dasharray=\"" + number(dashes[0]) + "\""));
    }

    @Override
    public void fill(java.awt.Shape shape) {
        path(shape, paint("fill"));
    }

    @Override
    public void drawString(String text, float x, float y) {
        text(text, x, y, 0);
    }

    /** Writes a text with a share of its width left of {@code x}. The browser aligns it, since its font may differ. */
    void text(String text, double x, double y, double share) {
        if (!text.isEmpty()) {
            append("<text " + at("", x, y) + " font-size=\"" + getFont().getSize() + "\" " + paint("fill")
                    + (getFont().isBold() ? " font-weight=\"bold\"" : "")
                    + (share == 0 ? "" : " text-anchor=\"" + (share < 1 ? "middle" : "end") + "\"")
                    + ">" + escape(text) + "</text>");
        }
    }

    void marker(Look look, double x, double y) {
        if (!markers.contains(look)) {
            markers.add(look);
        }
        append("<use href=\"#" + idPrefix + markers.indexOf(look) + "\" " + at("", x, y) + "/>");
    }

    void tooltip(String text, double x, double y) {
        append("<circle " + at("c", x, y) + " r=\"7\" fill-opacity=\"0\"><title>" + escape(text) + "</title></circle>");
    }

    void tagged(Map<String, String> tags, Runnable drawing) {
        append("<g");
        new TreeMap<>(tags).forEach((name, value) -> append(" data-" + name + "=\"" + escape(value) + "\""));
        append(">");
        drawing.run();
        append("</g>");
    }

    /** Shapes of one style that follow each other share an element. */
    private void path(java.awt.Shape shape, String style) {
        if (!style.contentEquals(pathStyle)) {
            append("<path " + style + " d=\"");
            pathStyle.append(style);
        }
        double[] to = new double[6];
        long lastX = 0;
        long lastY = 0;
        for (PathIterator steps = shape.getPathIterator(getTransform(), FLATNESS); !steps.isDone(); steps.next()) {
            int step = steps.currentSegment(to);
            long x = Math.round(10 * to[0]);
            long y = Math.round(10 * to[1]);
            // Relative steps repeat from shape to shape, so they compress well.
            String across = number((x - lastX) / 10.0);
            String down = number((y - lastY) / 10.0);
            elements.append(
                    switch (step) {
                        case PathIterator.SEG_MOVETO -> "M" + number(to[0]) + " " + number(to[1]);
                        case PathIterator.SEG_CLOSE -> "Z";
                        default -> x == lastX ? "v" + down : y == lastY ? "h" + across : "l" + across + " " + down;
                    });
            lastX = x;
            lastY = y;
        }
    }

    /** Ends the open path, if there is one, and adds other markup. */
    private void append(String markup) {
        elements.append(pathStyle.isEmpty() ? "" : "\"/>").append(markup);
        pathStyle.setLength(0);
    }

    private String paint(String attribute) {
        Color colour = getColor();
        return attribute + "=\"" + Look.css(colour.getRGB()) + "\""
                + (colour.getAlpha() == 255 ? "" : " opacity=\"" + number(colour.getAlpha() / 255.0) + "\"");
    }

    private String at(String prefix, double x, double y) {
        Point2D place = getTransform().transform(new Point2D.Double(x, y), null);
        return prefix + "x=\"" + number(place.getX()) + "\" " + prefix + "y=\"" + number(place.getY()) + "\"";
    }

    /** Rounds to a tenth of a pixel. */
    private static String number(double value) {
        long tenths = Math.round(10 * value);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }
}
