package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Canvas;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.Pen;
import dev.timerlab.bench.chart.Plot;
import dev.timerlab.bench.chart.Point;
import dev.timerlab.bench.chart.Shape;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Speed-ups with their intervals, in rows and in panels that share one scale.
 *
 * @param series one or two, none of them empty
 * @param rowOf names the row of a comparison, and {@code panelOf} its panel; panels are in the order of their sizes
 */
record SpeedupChart(
        List<Speedups> series, Function<ComparisonResult, String> rowOf, Function<ComparisonResult, String> panelOf) {
    private static final List<Look> LOOKS =
            List.of(new Look(0x0072B2, Shape.CIRCLE, true), new Look(0xE69F00, Shape.DIAMOND, true));
    private static final int SLOWER = 0xFCEBEA;
    private static final int INK = 0x57606A;
    private static final int MOST_PANELS_ABREAST = 5;
    private static final int LEAST_PANEL_WIDTH = 200;
    private static final int PHONE_WIDTH = 370;
    private static final int VALUE_WIDTH = 48;
    private static final int LINE = 12;
    private static final int KEY_LINE = 18;
    private static final int ABOVE_PANEL = 26;
    private static final int BELOW_PANEL = 22;

    /** On a phone, the panels stand one above another. */
    Figure figure(String name, String title, List<String> notes) {
        int widest = (int) comparisons()
                        .map(rowOf)
                        .mapToDouble(Pen.PLAIN::width)
                        .max()
                        .orElse(0)
                + 8;
        int names = Math.min(240, widest);
        int abreast = Math.min(MOST_PANELS_ABREAST, panels().size());
        int width = Math.max(Figure.WIDTH, Figure.MARGIN + names + abreast * LEAST_PANEL_WIDTH);
        return figure(name, title, notes, width, names, abreast)
                .withNarrow(figure(name + "_narrow", title, notes, PHONE_WIDTH, Math.min(150, widest), 1));
    }

    private Figure figure(String name, String title, List<String> notes, int width, int names, int abreast) {
        List<String> panels = panels();
        int panelWidth = (width - Figure.MARGIN - names) / abreast;
        Axis across = axis();
        List<Consumer<Canvas>> parts = new ArrayList<>(List.of(canvas -> key(canvas, width)));
        int bottom = KEY_LINE * series.size();
        for (int first = 0; first < panels.size(); first += abreast) {
            List<String> shelf = panels.subList(first, Math.min(panels.size(), first + abreast));
            List<ComparisonResult> rows =
                    group(
                                    comparisons()
                                            .filter(each -> shelf.contains(panelOf.apply(each)))
                                            .toList(),
                                    rowOf)
                            .stream()
                            .map(same -> same.get(0))
                            .toList();
            int top = bottom + ABOVE_PANEL;
            parts.add(canvas -> rowNames(canvas, rows, top, names));
            for (int i = 0; i < shelf.size(); i++) {
                Plot.Box box = new Plot.Box(
                        Figure.MARGIN + names + i * panelWidth,
                        top,
                        panelWidth - VALUE_WIDTH,
                        rowHeight() * rows.size());
                String panel = shelf.get(i);
                parts.add(canvas -> panel(
                        canvas, box, across, panel, rows.stream().map(rowOf).toList()));
            }
            bottom = top + rowHeight() * rows.size() + BELOW_PANEL;
        }
        return new Figure(name, title, notes, width, bottom, canvas -> parts.forEach(part -> part.accept(canvas)));
    }

    /** Series of different subjects have the looks that those have elsewhere in the report. */
    private Look look(int index) {
        Speedups one = series.get(index);
        return series.stream().allMatch(each -> each.subject().equals(one.subject()))
                ? LOOKS.get(index)
                : one.worst().comparison().look(one.subject());
    }

    private void key(Canvas canvas, int width) {
        for (int i = 0; i < series.size(); i++) {
            canvas.subject(series.get(i).title(), look(i), Figure.MARGIN, KEY_LINE * i + 4, width - Figure.MARGIN);
        }
    }

    private void rowNames(Canvas canvas, List<ComparisonResult> rows, int top, int room) {
        for (int i = 0; i < rows.size(); i++) {
            canvas.left(
                    Pen.PLAIN.fit(rowOf.apply(rows.get(i)), room - 6),
                    Figure.MARGIN,
                    top + (i + 0.5) * rowHeight(),
                    Pen.PLAIN);
        }
    }

    private void panel(Canvas canvas, Plot.Box box, Axis across, String panel, List<String> rows) {
        Plot plot = new Plot(box, across, new Axis(-box.height(), 0, false, List.of(), Units::number));
        double level = plot.place(new Point(1, 0)).x();
        canvas.box(box.left(), box.top(), level - box.left(), box.height(), SLOWER);
        for (int row = 0; row < rows.size(); row++) {
            int y = box.top() + row * rowHeight();
            canvas.line(box.left(), y, box.right() + VALUE_WIDTH - 12, y, Canvas.GRID);
        }
        List<Runnable> labels = new ArrayList<>();
        for (int i = 0; i < series.size(); i++) {
            for (Speedup speedup : series.get(i)
                    .where(each -> panelOf.apply(each.comparison()).equals(panel))
                    .all()) {
                double y = -(rows.indexOf(rowOf.apply(speedup.comparison())) + 0.5) * rowHeight()
                        - LINE * (i - (series.size() - 1) / 2.0);
                Mark mark = mark(speedup);
                plot.tag(speedup.comparison().tags());
                plot.stroke(look(i), new Point(mark.low(), y), new Point(mark.high(), y), 1.5f);
                plot.curve(look(i), List.of(new Point(mark.value(), y)));
                labels.add(() -> label(canvas, box, plot.place(new Point(mark.value(), y)), speedup));
            }
        }
        plot.draw(canvas, "", panel);
        canvas.line(level, box.top(), level, box.bottom(), INK);
        labels.forEach(Runnable::run);
    }

    private static void label(Canvas canvas, Plot.Box box, Point place, Speedup speedup) {
        Mark mark = mark(speedup);
        canvas.tagged(speedup.comparison().tags(), () -> {
            canvas.right(
                    Units.ratio(mark.value()),
                    box.right() + VALUE_WIDTH - 14,
                    place.y(),
                    speedup.outcome() == Outcome.SLOWER ? Pen.LOSS : Pen.QUIET);
            canvas.tooltip(
                    mark.text(Units::ratio) + " times as fast as "
                            + speedup.rival().name() + ": " + speedup.outcome().label(),
                    place);
        });
    }

    /** The ticks are powers of two, so that 1 is among them, and half and double lie equally far from it. */
    private Axis axis() {
        DoubleSummaryStatistics logs = DoubleStream.concat(
                        DoubleStream.of(0.5, 2),
                        Mark.extent(series.stream()
                                .flatMap(each -> each.all().stream())
                                .map(SpeedupChart::mark)))
                .map(ratio -> StrictMath.log(ratio) / StrictMath.log(2))
                .summaryStatistics();
        double span = logs.getMax() - logs.getMin();
        int stride = (int) Math.ceil(span / 5);
        return new Axis(
                StrictMath.pow(2, logs.getMin() - 0.05 * span),
                StrictMath.pow(2, logs.getMax() + 0.05 * span),
                true,
                IntStream.rangeClosed((int) Math.ceil(logs.getMin()), (int) Math.floor(logs.getMax()))
                        .filter(power -> power % stride == 0)
                        .mapToObj(power -> StrictMath.pow(2, power))
                        .toList(),
                ratio -> Units.number(ratio) + "×");
    }

    private static Mark mark(Speedup speedup) {
        Estimate ratio = speedup.ratio();
        return new Mark(ratio.value(), ratio.low(), ratio.high());
    }

    private int rowHeight() {
        return LINE * series.size() + 6;
    }

    private List<String> panels() {
        return comparisons()
                .sorted(Comparator.comparingInt(ComparisonResult::size))
                .map(panelOf)
                .distinct()
                .toList();
    }

    private Stream<ComparisonResult> comparisons() {
        return series.stream().flatMap(each -> each.all().stream()).map(Speedup::comparison);
    }
}
