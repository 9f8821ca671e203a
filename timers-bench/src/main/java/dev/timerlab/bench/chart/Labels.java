package dev.timerlab.bench.chart;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Names beside a plot, each level with its subject's point as nearly as its neighbours allow. They replace a legend. */
final class Labels {
    static final int SPACING = 18;
    static final int GUTTER = 12;

    /** A subject, a note on it, and the height in the figure of the point that it belongs to. */
    record Label(String subject, Look look, String note, double y) {}

    private Labels() {}

    /** Writes the labels in a column that starts at {@code left}, between two heights. */
    static void draw(Canvas canvas, List<Label> labels, int left, int nameWidth, int top, int bottom) {
        List<Label> sorted =
                labels.stream().sorted(Comparator.comparingDouble(Label::y)).toList();
        double[] rows = spread(sorted.stream().mapToDouble(Label::y).toArray(), top, bottom);
        for (int i = 0; i < rows.length; i++) {
            Label label = sorted.get(i);
            double y = rows[i];
            canvas.tagged(Look.tag(label.subject()), () -> {
                canvas.subject(label.subject(), label.look(), left, y, nameWidth);
                canvas.left(label.note(), left + nameWidth, y, Pen.QUIET);
            });
        }
    }

    /** Moves ascending positions apart: the mean of pushing them all down and pushing them all up. */
    static double[] spread(double[] wanted, double top, double bottom) {
        int last = wanted.length - 1;
        double[] down = wanted.clone();
        double[] up = wanted.clone();
        for (int i = 1; i <= last; i++) {
            down[i] = Math.max(down[i], down[i - 1] + SPACING);
            up[last - i] = Math.min(up[last - i], up[last - i + 1] - SPACING);
        }
        return IntStream.rangeClosed(0, last)
                .mapToDouble(i ->
                        Math.max(top + i * SPACING, Math.min(bottom - (last - i) * SPACING, (down[i] + up[i]) / 2)))
                .toArray();
    }
}
