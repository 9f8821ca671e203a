package dev.timerlab.bench.chart;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.knowm.xchart.internal.chartpart.IChart;

/**
 * A chart that can be pasted anywhere alone: a title, a body, and notes below it.
 *
 * @param name its file's name, without the extension
 * @param body draws in a space of {@code width} by {@code bodyHeight}
 * @param narrow the same chart laid out for a phone, if it has such a layout
 */
public record Figure(
        String name,
        String title,
        List<String> notes,
        int width,
        int bodyHeight,
        Consumer<Canvas> body,
        Optional<Figure> narrow)
        implements IChart {
    public static final int WIDTH = 680;
    public static final int MARGIN = 16;
    static final int PHONE_WIDTH = 370;
    private static final int TITLE_LINE_HEIGHT = 20;
    private static final int MOST_TITLE_LINES = 4;
    private static final int LINE_HEIGHT = 15;
    private static final int MOST_NOTE_LINES = 9;

    public Figure(String name, String title, List<String> notes, int width, int bodyHeight, Consumer<Canvas> body) {
        this(name, title, notes, width, bodyHeight, body, Optional.empty());
    }

    /** A safe file name from any text, such as {@code cost_hold_g1}. Different parts give different names. */
    public static String name(String... parts) {
        return Stream.of(parts).map(Figure::slug).collect(Collectors.joining("_"));
    }

    /** At one pixel per unit, which is the size for a notebook. */
    public BufferedImage image() {
        return Images.draw(this, 1);
    }

    /** At two pixels per unit. */
    public byte[] png() {
        return Images.png(this);
    }

    /** With its text as text. */
    public byte[] svg() {
        return svg(" xmlns=\"http://www.w3.org/2000/svg\"").getBytes(StandardCharsets.UTF_8);
    }

    /** The SVG as an element of an HTML page. */
    public String inlineSvg() {
        return svg("");
    }

    /** The same chart with {@linkplain Canvas#tagged tags} by which a page's filters hide the whole of it. */
    public Figure tagged(Map<String, String> tags) {
        return new Figure(
                name,
                title,
                notes,
                width,
                bodyHeight,
                canvas -> canvas.tagged(tags, () -> body.accept(canvas)),
                narrow.map(layout -> layout.tagged(tags)));
    }

    /** The same chart with a layout for a phone. */
    public Figure withNarrow(Figure layout) {
        return new Figure(name, title, notes, width, bodyHeight, body, Optional.of(layout));
    }

    @Override
    public void paint(Graphics2D graphics, int paintedWidth, int paintedHeight) {
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        Canvas canvas = new Canvas(graphics);
        canvas.box(0, 0, paintedWidth, paintedHeight, 0xFFFFFF);
        List<String> titleLines = titleLines();
        for (int line = 0; line < titleLines.size(); line++) {
            canvas.left(titleLines.get(line), MARGIN, 22 + TITLE_LINE_HEIGHT * line, Pen.TITLE);
        }
        graphics.translate(0, titleHeight());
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
        return titleHeight() + bodyHeight + LINE_HEIGHT * noteLines().size() + MARGIN;
    }

    @Override
    public String getTitle() {
        return title;
    }

    private String svg(String namespace) {
        int height = getHeight();
        SvgGraphics graphics = new SvgGraphics("m" + digest(name).substring(0, 7));
        paint(graphics, width, height);
        return "<svg" + namespace + " role=\"img\" aria-label=\"" + SvgGraphics.escape(title) + "\" width=\"" + width
                + "\" height=\"" + height + "\" viewBox=\"0 0 " + width + " " + height
                + "\" font-family=\"sans-serif\">" + graphics.content() + "</svg>";
    }

    private List<String> titleLines() {
        return Pen.TITLE.wrap(title, width - 2 * MARGIN, MOST_TITLE_LINES);
    }

    private int titleHeight() {
        return TITLE_LINE_HEIGHT * titleLines().size() + 22;
    }

    private List<String> noteLines() {
        return notes.stream()
                .flatMap(note -> Pen.QUIET.wrap(note, width - 2 * MARGIN, MOST_NOTE_LINES).stream())
                .toList();
    }

    /** A short part of a file's name. One that had to be changed gains a hash, so that it stays apart from others. */
    private static String slug(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String slug = plain.substring(0, Math.min(plain.length(), 40));
        return slug.equals(name) ? slug : slug + "-" + digest(name);
    }

    private static String digest(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, 12);
    }
}
