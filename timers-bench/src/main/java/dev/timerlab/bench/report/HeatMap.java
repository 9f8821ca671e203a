package dev.timerlab.bench.report;

import dev.timerlab.bench.Variant;
import dev.timerlab.bench.chart.Canvas;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Pen;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.result.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Every cell under one collector, shaded by its cost over the lowest of its row. */
final class HeatMap {
    private static final int LEFT = 226;
    private static final int MOST_ROWS = 48;
    private static final int MOST_COLUMNS = 14;
    private static final int MOST_HEADING_LINES = 8;
    private static final int COLUMN = 82;
    private static final int ROW = 34;
    private static final int KEY = 34;

    private static final int INK = 0x1B1F24;

    private HeatMap() {}

    /** One figure, or several if it would be too large to read. */
    static List<Figure> of(List<Contest> contests) {
        List<Figure> figures = new ArrayList<>();
        for (List<Contest> rows : split(contests, MOST_ROWS)) {
            for (List<List<Entry>> subjects : split(Contest.bySubject(rows), MOST_COLUMNS)) {
                figures.add(figure(rows, subjects, figures.size() + 1));
            }
        }
        return figures;
    }

    /** Into as few parts as may be, of about equal size. */
    private static <T> List<List<T>> split(List<T> items, int most) {
        int parts = (items.size() + most - 1) / most;
        return IntStream.range(0, parts)
                .mapToObj(part -> items.subList(part * items.size() / parts, (part + 1) * items.size() / parts))
                .toList();
    }

    private static Figure figure(List<Contest> contests, List<List<Entry>> subjects, int part) {
        Contest first = contests.get(0);
        int width = Math.max(Figure.WIDTH, LEFT + COLUMN * subjects.size() + Figure.MARGIN);
        int column = Math.min(2 * COLUMN, (width - LEFT - Figure.MARGIN) / subjects.size());
        int header = 41
                + 13
                        * subjects.stream()
                                .mapToInt(same ->
                                        headingLines(same.get(0), column).size())
                                .reduce(2, Math::max);
        int bottom = header + ROW * contests.size();
        String frames = first.enoughForks()
                ? "A frame marks the fastest of a row, or all that tie with it."
                : "With so few forks, the differences may be noise.";
        return new Figure(
                Figure.name("relative-cost", first.comparison().gc()) + (part > 1 ? "_" + part : ""),
                "Cost relative to the lowest of each row, " + first.collector() + (part > 1 ? ", part " + part : ""),
                List.of("Under each ratio are nanoseconds an operation. " + frames + " A blank cell was not planned."),
                width,
                bottom + KEY,
                canvas -> {
                    for (int i = 0; i < subjects.size(); i++) {
                        heading(canvas, subjects.get(i), LEFT + (i + 0.5) * column, column, header);
                    }
                    for (int row = 0; row < contests.size(); row++) {
                        Contest contest = contests.get(row);
                        int top = header + row * ROW;
                        row(canvas, contest, subjects, top, column);
                        if (row == 0 || !contests.get(row - 1).workload().equals(contest.workload())) {
                            canvas.line(Figure.MARGIN, top, LEFT + column * subjects.size(), top, Canvas.RULE);
                            workload(canvas, contest, top + ROW / 2.0);
                        }
                    }
                    HeatScale.key(canvas, bottom + KEY - 12);
                });
    }

    private static void heading(Canvas canvas, List<Entry> same, double x, int column, int header) {

        Pen pen = same.get(0).look().pen();
        canvas.marker(same.get(0).look(), x, 10);
        List<String> lines = headingLines(same.get(0), column);
        for (int line = 0; line < lines.size(); line++) {
            canvas.centre(lines.get(line), x, 27 + 13 * line, pen);
        }
        canvas.centre(Entry.resolution(same.stream()), x, header - 10, Pen.QUIET);
    }

    private static List<String> headingLines(Entry entry, int column) {
        return entry.look().pen().wrap(entry.name(), column - 5, MOST_HEADING_LINES);
    }

    private static void workload(Canvas canvas, Contest contest, double y) {
        double room = LEFT - Figure.MARGIN - 16 - Pen.PLAIN.width(Words.count(contest.size()));
        Variant variant = Variant.parse(contest.workload());
        String settings = contest.workload().substring(variant.base().length());
        canvas.left(Pen.STRONG.fit(variant.base(), room), Figure.MARGIN, settings.isEmpty() ? y : y - 7, Pen.STRONG);
        canvas.left(Pen.SMALL.fit(settings, room), Figure.MARGIN, y + 7, Pen.SMALL);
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
                relative.map(HeatScale::of).orElse(Canvas.NO_DATA));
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
}
