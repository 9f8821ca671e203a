package dev.timerlab.bench.chart;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.knowm.xchart.internal.chartpart.IChart;

/**
 * A chart that can be pasted anywhere alone: a title, a body, and notes below it.
 *
 * @param name its file's name, without the extension
 * @param body draws in a space of {@code width} by {@code bodyHeight}
 */
public record Figure(String name, String title, List<String> notes, int width, int bodyHeight, Consumer<Canvas> body)
        implements IChart {
    public static final int WIDTH = 680;
    public static final int MARGIN = 16;
    private static final int TITLE_HEIGHT = 42;
    private static final int LINE_HEIGHT = 15;
    private static final int MOST_NOTE_LINES = 9;

    /** A safe file name from any text, such as {@code cost_hold_g1}. Different parts give different names. */
    public static String name(String... parts) {
        return Stream.of(parts).map(Words::slug).collect(Collectors.joining("_"));
    }

    /** At a pixel a unit, which is the size for a notebook. */
    public BufferedImage image() {
        return Images.draw(this, 1);
    }

    /** At two pixels a unit. */
    public byte[] png() {
        return Images.png(this);
    }

    /** With its text as text. */
    public byte[] svg() {
        return Images.svg(this);
    }

    @Override
    public void paint(Graphics2D graphics, int paintedWidth, int paintedHeight) {
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        Canvas canvas = new Canvas(graphics);
        canvas.box(0, 0, paintedWidth, paintedHeight, 0xFFFFFF);
        canvas.left(Pen.TITLE.fit(title, width - 2 * MARGIN), MARGIN, 22, Pen.TITLE);
        graphics.translate(0, TITLE_HEIGHT);
        body.accept(canvas);
        int y = bodyHeight;
        for (String line : noteLines()) {
            y += LINE_HEIGHT;
            canvas.left(line, MARGIN, y, Pen.QUIET);
        }
    }

    @Override
    public int getWidth() {
        return width;
    }

    @Override
    public int getHeight() {
        return TITLE_HEIGHT + bodyHeight + LINE_HEIGHT * noteLines().size() + MARGIN;
    }

    @Override
    public String getTitle() {
        return title;
    }

    private List<String> noteLines() {
        return notes.stream()
                .flatMap(note -> Pen.QUIET.wrap(note, width - 2 * MARGIN, MOST_NOTE_LINES).stream())
                .toList();
    }
}
