package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Canvas;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Pen;
import dev.timerlab.bench.result.Estimate;
import java.util.List;

/** The colour of ratios below a bound. Each is darker than the one before, yet light enough for dark text. */
record HeatScale(double below, String label, int rgb) {
    private static final List<HeatScale> SHADES = List.of(
            new HeatScale(1.25, "below 1.25×", 0xFFFFE0),
            new HeatScale(2, "below 2×", 0xFEEFB3),
            new HeatScale(3, "below 3×", 0xFDD68A),
            new HeatScale(5, "below 5×", 0xFBB56E),
            new HeatScale(10, "below 10×", 0xF29162),
            new HeatScale(Double.POSITIVE_INFINITY, "10× or more", 0xDE6F68));

    static int of(Estimate ratio) {
        return SHADES.stream()
                .filter(shade -> ratio.value() < shade.below())
                .findFirst()
                .orElseThrow()
                .rgb();
    }

    static void key(Canvas canvas, int y) {
        double x = Figure.MARGIN;
        for (HeatScale shade : SHADES) {
            canvas.box(x, y - 6, 18, 12, shade.rgb());
            canvas.left(shade.label(), x + 23, y, Pen.QUIET);
            x += Pen.QUIET.width(shade.label()) + 38;
        }
    }
}
