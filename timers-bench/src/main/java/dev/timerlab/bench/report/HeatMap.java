package dev.timerlab.bench.report;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.chart.Canvas;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Pen;
import dev.timerlab.bench.chart.Plot;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Every cell under one collector and JDK, shaded by its cost over the lowest of its row. */
final class HeatMap {
    private static final int LEFT = 226;
    private static final int MOST_ROWS = 48;
    private static final int MOST_COLUMNS = 16;
    private static final int MOST_HEADING_LINES = 8;
    private static final int COLUMN = 82;
    private static final int ROW = 34;
    private static final int KEY = 34;

    private static final int INK = 0x1B1F24;

    /** Each is darker than the one before, yet light enough for dark text. */
    private static final List<Shade> SHADES = List.of(
            new Shade(1.25, "below 1.25×", 0xFFFFE0),
            new Shade(2, "below 2×", 0xFEEFB3),
            new Shade(3, "below 3×", 0xFDD68A),
            new Shade(5, "below 5×", 0xFBB56E),
            new Shade(10, "below 10×", 0xF29162),
            new Shade(Double.POSITIVE_INFINITY, "10× or more", 0xDE6F68));

    /** The colour of ratios below a bound. */
    private record Shade(double below, String label, int rgb) {
        static Shade of(double ratio) {
            return SHADES.stream()
                    .filter(shade -> ratio < shade.below)
                    .findFirst()
                    .orElseThrow();
        }
    }

    private HeatMap() {}

    /** One figure, or several if it would be too large to read. */
    static List<Figure> of(List<ComparisonResult> comparisons) {
        List<Figure> figures = new ArrayList<>();
        for (List<ComparisonResult> rows : split(comparisons, MOST_ROWS)) {
            for (List<String> subjects : split(ComparisonResult.subjects(rows), MOST_COLUMNS)) {
                figures.add(figure(rows, subjects, figures.size() + 1));
            }
        }
        return figures;
    }

    /** Into as few parts as possible, of about equal size. */
    private static <T> List<List<T>> split(List<T> items, int most) {
        int parts = (items.size() + most - 1) / most;
        return IntStream.range(0, parts)
                .mapToObj(part -> items.subList(part * items.size() / parts, (part + 1) * items.size() / parts))
                .toList();
    }

    private static Figure figure(List<ComparisonResult> rows, List<String> subjects, int part) {
        ComparisonResult first = rows.get(0);
        int width = Math.max(Figure.WIDTH, LEFT + COLUMN * subjects.size() + Figure.MARGIN);
        int column = Math.min(2 * COLUMN, (width - LEFT - Figure.MARGIN) / subjects.size());
        int headingLines = subjects.stream()
                .mapToInt(subject ->
                        headingLines(subject, first.look(subject), column).size())
                .reduce(2, Math::max);
        int header = 41 + 13 * headingLines;
        int bottom = header + ROW * rows.size();
        return new Figure(
                first.chartName(Topic.RELATIVE_COST.id()) + (part > 1 ? "_" + part : ""),
                "Cost relative to the lowest of each row: " + first.runtime() + (part > 1 ? ", part " + part : ""),
                Topic.RELATIVE_COST.notes(rows),
                width,
                bottom + KEY,
                canvas -> {
                    for (int i = 0; i < subjects.size(); i++) {
                        heading(canvas, rows, subjects.get(i), LEFT + (i + 0.5) * column, column, header);
                    }
                    for (int row = 0; row < rows.size(); row++) {
                        ComparisonResult comparison = rows.get(row);
                        int top = header + row * ROW;
                        row(canvas, comparison, subjects, top, column);
                        if (row == 0 || !rows.get(row - 1).workload().equals(comparison.workload())) {
                            canvas.line(Figure.MARGIN, top, LEFT + column * subjects.size(), top, Canvas.RULE);
                            workload(canvas, comparison, top + ROW / 2.0);
                        }
                    }
                    key(canvas, bottom + KEY - 12);
                });
    }

    private static void heading(
            Canvas canvas, List<ComparisonResult> rows, String subject, double x, int column, int header) {
        Look look = rows.get(0).look(subject);
        canvas.marker(look, x, 10);
        List<String> lines = headingLines(subject, look, column);
        for (int line = 0; line < lines.size(); line++) {
            canvas.centre(lines.get(line), x, 27 + 13 * line, look.pen());
        }
        canvas.centre(ComparisonResult.resolution(rows, subject), x, header - 10, Pen.QUIET);
    }

    private static List<String> headingLines(String subject, Look look, int column) {
        return look.pen().wrap(subject, column - 5, MOST_HEADING_LINES);
    }

    private static void workload(Canvas canvas, ComparisonResult comparison, double y) {
        double room = LEFT - Figure.MARGIN - 16 - Pen.PLAIN.width(Units.count(comparison.size()));
        Variant variant = Variant.parse(comparison.workload());
        String settings = comparison.workload().substring(variant.base().length());
        canvas.left(Pen.STRONG.fit(variant.base(), room), Figure.MARGIN, settings.isEmpty() ? y : y - 7, Pen.STRONG);
        canvas.left(Pen.SMALL.fit(settings, room), Figure.MARGIN, y + 7, Pen.SMALL);
    }

    private static void row(Canvas canvas, ComparisonResult comparison, List<String> subjects, int top, int column) {
        canvas.right(Units.count(comparison.size()), LEFT - 8, top + ROW / 2.0, Pen.PLAIN);
        for (int i = 0; i < subjects.size(); i++) {
            Plot.Box box = new Plot.Box(LEFT + i * column + 1, top + 1, column - 2, ROW - 2);
            comparison
                    .cell(subjects.get(i))
                    .ifPresent(cell -> comparison
                            .relative(cell)
                            .ifPresentOrElse(
                                    ratio -> ranked(
                                            canvas,
                                            box,
                                            cell,
                                            ratio.value(),
                                            comparison.outcome(cell).orElse(Outcome.SLOWER)),
                                    () -> unranked(canvas, box, cell)));
        }
    }

    private static void ranked(Canvas canvas, Plot.Box box, CellResult cell, double ratio, Outcome outcome) {
        double x = box.left() + box.width() / 2.0;
        String sign = switch (outcome) {
            case EQUIVALENT -> " =";
            case UNDECIDED -> " ?";
            case FASTER, SLOWER -> "";
        };
        canvas.box(
                box.left(),
                box.top(),
                box.width(),
                box.height(),
                Shade.of(ratio).rgb());
        canvas.centre(Units.ratio(ratio) + "×" + sign, x, box.top() + 10, Pen.STRONG);
        canvas.centre(Units.number(cell.cost().value()), x, box.top() + 23, Pen.SMALL);
        if (outcome == Outcome.UNDECIDED) {
            canvas.dashedFrame(box.left() + 1, box.top() + 1, box.width() - 2, box.height() - 2, INK);
        } else if (outcome != Outcome.SLOWER) {
            canvas.frame(box.left() + 1, box.top() + 1, box.width() - 2, box.height() - 2, INK);
        }
    }

    private static void unranked(Canvas canvas, Plot.Box box, CellResult cell) {
        canvas.box(box.left(), box.top(), box.width(), box.height(), Canvas.NO_DATA);
        List<String> lines = Pen.QUIET.wrap(Tables.figureOrStatus(cell), box.width() - 4);
        double y = box.top() + box.height() / 2.0 - 6 * (lines.size() - 1);
        for (int line = 0; line < lines.size(); line++) {
            canvas.centre(lines.get(line), box.left() + box.width() / 2.0, y + 12 * line, Pen.QUIET);
        }
    }

    private static void key(Canvas canvas, int y) {
        double x = Figure.MARGIN;
        for (Shade shade : SHADES) {
            canvas.box(x, y - 6, 18, 12, shade.rgb());
            canvas.left(shade.label(), x + 23, y, Pen.QUIET);
            x += Pen.QUIET.width(shade.label()) + 38;
        }
    }
}
