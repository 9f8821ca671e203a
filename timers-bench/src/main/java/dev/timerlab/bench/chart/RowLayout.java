package dev.timerlab.bench.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The layout of every chart that has names down its side and panels beside them. Panels that do not fit abreast start
 * another shelf, which repeats the names. On a phone, each shelf has one panel.
 *
 * @param key the series that the rows hold, if they are not the rows' own subjects
 * @param valueWidth the room for figures to the right of each panel
 */
public record RowLayout(List<Label> key, List<Label> rows, int rowHeight, int valueWidth, List<Panel> panels) {
    private static final int MOST_PANELS_ABREAST = 5;
    private static final int LEAST_PLOT_WIDTH = 150;
    private static final int LEAST_PANELS_WIDTH = 400;
    private static final int WIDEST_NAMES_ON_A_PHONE = 166;
    private static final int GAP = 14;
    private static final int TEXT_LINE = 13;
    private static final int ABOVE_PANEL = 24;

    /**
     * A name, with a marker if it is a subject's.
     *
     * @param notes short lines that follow a row's panels, or on a phone its name
     */
    public record Label(String name, @Nullable Look look, List<String> notes) {
        public Label(String name, @Nullable Look look) {
            this(name, look, List.of());
        }

        private Map<String, String> tags() {
            return look == null ? Map.of() : Look.tag(name);
        }
    }

    /**
     * A panel, with its title above it and its unit below.
     *
     * @param axis gives the axis for a number of tick labels that there is room for
     * @param backdrop draws on the whole panel, behind the rows
     * @param rows draws each row that has something in this panel
     */
    public record Panel(
            String title,
            String unit,
            IntFunction<Axis> axis,
            Consumer<Band> backdrop,
            Map<Label, Consumer<Band>> rows) {}

    /** A figure that is wider than usual only if the names or the panels need it. */
    public Figure figure(String name, String title, List<String> notes) {
        int names = (int) Math.min(
                340,
                GAP
                        + rows.stream()
                                .mapToDouble(row -> Pen.PLAIN.width(row.name()) + (row.look() == null ? 0 : 28))
                                .max()
                                .orElse(0));
        int aside = (int) rows.stream()
                .flatMap(row -> row.notes().stream())
                .mapToDouble(note -> Pen.QUIET.width(note) + GAP)
                .max()
                .orElse(0);
        int abreast = Math.min(MOST_PANELS_ABREAST, panels.size());
        int least = Math.max(LEAST_PANELS_WIDTH, abreast * (LEAST_PLOT_WIDTH + valueWidth + GAP));
        int mostNotes = rows.stream().mapToInt(row -> row.notes().size()).max().orElse(0);
        Grid wide = new Grid(
                Math.max(Figure.WIDTH, Figure.MARGIN + names + least + aside), names, abreast, aside, rowHeight);
        Grid narrow = new Grid(
                Figure.PHONE_WIDTH,
                Math.min(WIDEST_NAMES_ON_A_PHONE, Math.max(names, aside + 20)),
                1,
                0,
                Math.max(rowHeight, TEXT_LINE * (1 + mostNotes) + 4));
        return figure(name, title, notes, wide).withNarrow(figure(name + "_narrow", title, notes, narrow));
    }

    /** @param aside the room for the rows' notes at the right; with none, they go under the names */
    private record Grid(int width, int names, int abreast, int aside, int rowHeight) {
        int panelWidth() {
            return (width - Figure.MARGIN - names - aside) / abreast;
        }
    }

    private Figure figure(String name, String title, List<String> notes, Grid grid) {
        List<Consumer<Canvas>> parts = new ArrayList<>();
        int bottom = 0;
        for (Label series : key) {
            int y = bottom + 4;
            parts.add(canvas -> name(canvas, series, y, grid.width() - Figure.MARGIN));
            bottom += Labels.SPACING;
        }
        for (int first = 0; first < panels.size(); first += grid.abreast()) {
            List<Panel> shelf = panels.subList(first, Math.min(panels.size(), first + grid.abreast()));
            List<Label> shown = rows.stream()
                    .filter(row -> shelf.stream().anyMatch(panel -> panel.rows().containsKey(row)))
                    .toList();
            int top = bottom + ABOVE_PANEL;
            parts.add(canvas -> shelf(canvas, grid, top, shelf, shown));
            bottom = top
                    + grid.rowHeight() * shown.size()
                    + (shelf.stream().allMatch(panel -> panel.unit().isEmpty()) ? 22 : 38);
        }
        return new Figure(
                name, title, notes, grid.width(), bottom, canvas -> parts.forEach(part -> part.accept(canvas)));
    }

    private void shelf(Canvas canvas, Grid grid, int top, List<Panel> shelf, List<Label> shown) {
        int height = grid.rowHeight();
        for (int i = 0; i < shown.size(); i++) {
            Label row = shown.get(i);
            int y = top + i * height;
            canvas.line(Figure.MARGIN, y, grid.width() - GAP, y, Canvas.GRID);
            canvas.tagged(row.tags(), () -> words(canvas, grid, row, y + height / 2.0));
        }
        // Figures must stand nearer to their own panel than to the next.
        int gap = grid.abreast() > 1 ? GAP + 8 : GAP;
        for (int column = 0; column < shelf.size(); column++) {
            Panel panel = shelf.get(column);
            int left = Figure.MARGIN + grid.names() + column * grid.panelWidth();
            Plot.Box box = new Plot.Box(left, top, grid.panelWidth() - valueWidth - gap, height * shown.size());
            Axis across = panel.axis().apply(Math.max(2, box.width() / 48));
            int valueEdge = box.right() + valueWidth;
            box.frame(canvas, across, Pen.STRONG.fit(panel.title(), grid.panelWidth()), panel.unit());
            panel.backdrop().accept(new Band(canvas, box, across, top, valueEdge));
            for (int i = 0; i < shown.size(); i++) {
                Consumer<Band> drawing = panel.rows().getOrDefault(shown.get(i), nothing -> {});
                Plot.Box row = new Plot.Box(left, top + i * height, box.width(), height);
                Band band = new Band(canvas, row, across, row.top() + height / 2.0, valueEdge);
                canvas.tagged(shown.get(i).tags(), () -> drawing.accept(band));
            }
        }
    }

    private static void words(Canvas canvas, Grid grid, Label row, double middle) {
        boolean below = grid.aside() == 0;
        double y = middle - TEXT_LINE * (row.notes().size() - 1) / 2.0;
        name(canvas, row, below ? y - TEXT_LINE / 2.0 : middle, grid.names() - 4);
        for (String note : row.notes()) {
            canvas.left(
                    note,
                    below ? Figure.MARGIN + 20 : grid.width() - grid.aside(),
                    below ? y + TEXT_LINE / 2.0 : y,
                    Pen.QUIET);
            y += TEXT_LINE;
        }
    }

    private static void name(Canvas canvas, Label label, double y, int room) {
        Look look = label.look();
        if (look == null) {
            canvas.left(Pen.PLAIN.fit(label.name(), room), Figure.MARGIN, y, Pen.PLAIN);
        } else {
            canvas.subject(label.name(), look, Figure.MARGIN, y, room);
        }
    }
}
