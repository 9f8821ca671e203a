package dev.timerlab.bench.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** A rectangle of a figure in which XChart draws series. Ticks are drawn here, because XChart cannot be told where to put them. */
public final class Plot {
    private static final Color CLEAR = new Color(0, 0, 0, 0);
    private static final float[] DASHES = {5, 3};

    private final Box box;
    private final Axis across;
    private final Axis up;

    /** Each set of tags has a chart of its own, so that its series can be drawn as one group. */
    private final Map<Map<String, String>, XYChart> layers = new LinkedHashMap<>();

    private Map<String, String> tags = Map.of();

    /** A plot's place in its figure. Its labels lie outside it. */
    public record Box(int left, int top, int width, int height) {
        public int right() {
            return left + width;
        }

        public int bottom() {
            return top + height;
        }
    }

    public Plot(Box box, Axis across, Axis up) {
        this.box = box;
        this.across = across;
        this.up = up;
    }

    public Box box() {
        return box;
    }

    /** Where a data point lies in the figure. */
    public Point place(Point point) {
        return new Point(
                box.left() + box.width() * across.fraction(point.x()),
                box.bottom() - box.height() * up.fraction(point.y()));
    }

    /** Gives {@linkplain Canvas#tagged tags} to the series that are added from now on. */
    public void tag(Map<String, String> next) {
        tags = next;
    }

    /** A subject's markers, joined by its line. */
    public void curve(Look look, List<Point> points) {
        XYSeries series = series(points, look.colour(), look.standsOut() ? 3 : 1.4f);
        if (!look.solid()) {
            series.setLineStyle(new BasicStroke(1.4f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, DASHES, 0));
        }
        series.setMarker(new Marker() {
            @Override
            public void paint(Graphics2D graphics, double x, double y, int size) {
                new Canvas(graphics).marker(look, x, y);
            }
        });
    }

    /** A bar from zero, pale so that an interval shows on top of it. */
    public void bar(Look look, Point end) {
        Color pale = new Color(0x40 << 24 | look.rgb(), true);
        series(List.of(new Point(0, end.y()), end), pale, 9);
    }

    /** An interval. XChart's own error bars are symmetric, which an interval of logarithms is not. */
    public void stroke(Look look, Point from, Point to, float width) {
        if (!from.equals(to)) {
            series(List.of(from, to), look.colour(), width);
        }
    }

    /** Draws the grid, the titles and all that was added. */
    public void draw(Canvas canvas, String acrossTitle, String upTitle) {
        for (double tick : up.ticks()) {
            double y = place(new Point(across.min(), tick)).y();
            canvas.line(box.left(), y, box.right(), y, Canvas.GRID);
            canvas.right(up.format().apply(tick), box.left() - 6, y, Pen.QUIET);
        }
        double free = Double.NEGATIVE_INFINITY;
        for (double tick : across.ticks()) {
            double x = place(new Point(tick, up.min())).x();
            canvas.line(x, box.top(), x, box.bottom(), Canvas.GRID);
            String label = across.format().apply(tick);
            double half = Pen.QUIET.width(label) / 2;
            if (x - half >= free) {
                canvas.centre(label, x, box.bottom() + 12, Pen.QUIET);
                free = x + half + 3;
            }
        }
        canvas.line(box.left(), box.bottom(), box.right(), box.bottom(), Canvas.RULE);
        canvas.centre(acrossTitle, box.left() + box.width() / 2.0, box.bottom() + 30, Pen.QUIET);
        canvas.left(upTitle, box.left(), box.top() - 12, Pen.STRONG);
        Graphics2D inside = (Graphics2D) canvas.graphics().create();
        inside.translate(box.left(), box.top());
        layers.forEach((about, chart) -> canvas.tagged(about, () -> chart.paint(inside, box.width(), box.height())));
        inside.dispose();
    }

    private XYChart newLayer() {
        XYChart chart = new XYChart(box.width(), box.height());
        XYStyler styler = chart.getStyler();
        styler.setChartBackgroundColor(CLEAR).setPlotBackgroundColor(CLEAR).setPlotBorderVisible(false);
        styler.setChartPadding(0).setPlotContentSize(1).setLegendVisible(false).setChartTitleVisible(false);
        styler.setAxisTicksVisible(false)
                .setAxisTitlesVisible(false)
                .setPlotGridLinesVisible(false)
                .setPlotMargin(0);
        styler.setPlotTicksMarksVisible(false).setXAxisTickMarkSpacingHint(20).setYAxisTickMarkSpacingHint(20);
        styler.setXAxisLogarithmic(across.logarithmic())
                .setXAxisMin(across.min())
                .setXAxisMax(across.max());
        styler.setYAxisLogarithmic(up.logarithmic()).setYAxisMin(up.min()).setYAxisMax(up.max());
        return chart;
    }

    private XYSeries series(List<Point> points, Color colour, float width) {
        XYChart chart = layers.computeIfAbsent(tags, any -> newLayer());
        XYSeries series = chart.addSeries(
                "series " + chart.getSeriesCollection().size(),
                points.stream().mapToDouble(point -> across.clamp(point.x())).toArray(),
                points.stream().mapToDouble(point -> up.clamp(point.y())).toArray());
        series.setMarker(SeriesMarkers.NONE).setLineColor(colour);
        series.setLineStyle(new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND));
        return series;
    }
}
