package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Canvas;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Pen;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.result.Estimate;
import java.util.List;
import java.util.Optional;

/** Every cell under one collector, shaded by its cost over the lowest of its row. */
final class HeatMap {
    private static final int LEFT = 226;
    private static final int HEADER = 80;
    private static final int COLUMN = 82;
    private static final int ROW = 34;
    private static final int KEY = 34;

    private static final int INK = 0x1B1F24;

    /** The shade of ratios below a bound. Each is darker than the one before, yet light enough for dark text. */
    private record Shade(double below, String label, int rgb) {}

    private static final List<Shade> SHADES = List.of(
            new Shade(1.25, "below 1.25×", 0xFFFFE0),
            new Shade(2, "below 2×", 0xFEEFB3),
            new Shade(3, "below 3×", 0xFDD68A),
            new Shade(5, "below 5×", 0xFBB56E),
            new Shade(10, "below 10×", 0xF29162),
            new Shade(Double.POSITIVE_INFINITY, "10× or more", 0xDE6F68));

    private HeatMap() {}

    static Figure of(List<Contest> contests) {
        List<List<Entry>> subjects = Contest.bySubject(contests);
        Contest first = contests.get(0);
        int width = Math.max(Figure.WIDTH, LEFT + COLUMN * subjects.size() + Figure.MARGIN);
        int column = Math.min(2 * COLUMN, (width - LEFT - Figure.MARGIN) / subjects.size());
        int bottom = HEADER + ROW * contests.size();
        String frames = first.enoughForks()
                ? "A frame marks the fastest of a row, or all that tie with it."
                : "With so few forks, the differences may be noise.";
        return new Figure(
                Figure.name("relative-cost", first.comparison().gc()),
                "Cost relative to the lowest of each row, " + first.collector(),
                List.of("Under each ratio are nanoseconds an operation. " + frames + " A blank cell was not planned."),
                width,
                bottom + KEY,
                canvas -> {
                    for (int i = 0; i < subjects.size(); i++) {
                        heading(canvas, subjects.get(i), LEFT + (i + 0.5) * column, column);
                    }
                    for (int row = 0; row < contests.size(); row++) {
                        Contest contest = contests.get(row);
                        int top = HEADER + row * ROW;
                        row(canvas, contest, subjects, top, column);
                        if (row == 0 || !contests.get(row - 1).workload().equals(contest.workload())) {
                            canvas.line(Figure.MARGIN, top, LEFT + column * subjects.size(), top, Canvas.RULE);
                            canvas.left(
                                    Pen.STRONG.fit(contest.workload(), 122),
                                    Figure.MARGIN,
                                    top + ROW / 2.0,
                                    Pen.STRONG);
                        }
                    }
                    key(canvas, bottom + KEY - 12);
                });
    }

    private static void heading(Canvas canvas, List<Entry> same, double x, int column) {
        String name = same.get(0).name();
        Pen pen = same.get(0).look().pen();
        canvas.marker(same.get(0).look(), x, 10);
        List<String> lines = pen.wrap(name, column - 5);
        for (int line = 0; line < Math.min(3, lines.size()); line++) {
            canvas.centre(lines.get(line), x, 27 + 13 * line, pen);
        }
        canvas.centre(Entry.resolution(same.stream()), x, HEADER - 10, Pen.QUIET);
    }

    private static void row(Canvas canvas, Contest contest, List<List<Entry>> subjects, int top, int column) {
        canvas.right(Words.count(contest.size()), LEFT - 8, top + ROW / 2.0, Pen.PLAIN);
        Verdict verdict = Verdict.of(contest, contest.ranking());
        for (int i = 0; i < subjects.size(); i++) {
            int left = LEFT + i * column;
            contest.entry(subjects.get(i).get(0).name()).ifPresent(entry -> {
                cell(canvas, entry, contest.relative(entry), left, top, column);
                if (verdict.leaders().contains(entry)) {
                    canvas.frame(left + 2, top + 2, column - 4, ROW - 4, INK);
                }
            });
        }
    }

    private static void cell(Canvas canvas, Entry entry, Optional<Estimate> relative, int left, int top, int column) {
        double x = left + column / 2.0;
        canvas.box(
                left + 1,
                top + 1,
                column - 2,
                ROW - 2,
                relative.map(HeatMap::shade).orElse(Canvas.NO_DATA));
        if (relative.isPresent()) {
            canvas.centre(Words.ratio(relative.get().value()) + "×", x, top + 11, Pen.STRONG);
            canvas.centre(Words.number(entry.cost().value()), x, top + 24, Pen.SMALL);
        } else {
            List<String> lines = Pen.QUIET.wrap(
                    entry.timed()
                            ? Words.number(entry.cost().value())
                            : entry.status().label(),
                    column - 6);
            for (int line = 0; line < lines.size(); line++) {
                canvas.centre(lines.get(line), x, top + ROW / 2.0 + 12 * line - 6 * (lines.size() - 1), Pen.QUIET);
            }
        }
    }

    private static int shade(Estimate ratio) {
        return SHADES.stream()
                .filter(shade -> ratio.value() < shade.below())
                .findFirst()
                .orElseThrow()
                .rgb();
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
