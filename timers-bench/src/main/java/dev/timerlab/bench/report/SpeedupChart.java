package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Band;
import dev.timerlab.bench.chart.Canvas;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.Pen;
import dev.timerlab.bench.chart.RowLayout;
import dev.timerlab.bench.chart.RowLayout.Label;
import dev.timerlab.bench.chart.Shape;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Outcome;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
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
    private static final int SLOWER = 0xE5392E;
    private static final int VALUE_WIDTH = 36;
    private static final int LINE = 14;

    /**
     * A row for each workload and a panel for each size. A trace may have a size of its own, which would leave a panel
     * nearly empty, so it gets a row that names its size in the panel of the nearest size that is shared.
     */
    static SpeedupChart bySize(List<Speedups> series) {
        List<Integer> shared =
                group(comparisons(series).map(ComparisonResult::key).distinct().toList(), Comparison::size).stream()
                        .filter(same -> same.size() > 1)
                        .map(same -> same.get(0).size())
                        .toList();
        ToIntFunction<ComparisonResult> panel = each -> shared.stream()
                .min(Comparator.comparingDouble(size -> Math.abs(StrictMath.log((double) size / each.size()))))
                .orElse(each.size());
        return new SpeedupChart(
                series,
                each -> each.workload()
                        + (panel.applyAsInt(each) == each.size() ? "" : " at " + Units.count(each.size())),
                each -> Units.count(panel.applyAsInt(each), "timer"));
    }

    Figure figure(String name, String title, List<String> notes) {
        return new RowLayout(
                        IntStream.range(0, series.size())
                                .mapToObj(i -> new Label(series.get(i).title(), look(i)))
                                .toList(),
                        comparisons(series).map(this::row).distinct().toList(),
                        LINE * series.size() + 4,
                        VALUE_WIDTH,
                        comparisons(series)
                                .sorted(Comparator.comparingInt(ComparisonResult::size))
                                .map(panelOf)
                                .distinct()
                                .map(this::panel)
                                .toList())
                .figure(name, title, notes);
    }

    /** A series has the look that its subject has elsewhere in the report. A subject's second series has a look that no subject has. */
    private Look look(int index) {
        Speedups one = series.get(index);
        return index > 0 && one.subject().equals(series.get(0).subject())
                ? new Look(Canvas.INK, Shape.DIAMOND, true)
                : one.worst().comparison().look(one.subject());
    }

    private Label row(ComparisonResult comparison) {
        return new Label(rowOf.apply(comparison), null);
    }

    private RowLayout.Panel panel(String title) {
        Map<Label, Consumer<Band>> rows = new HashMap<>();
        for (int i = 0; i < series.size(); i++) {
            int index = i;
            for (Speedup speedup : series.get(i).all()) {
                if (panelOf.apply(speedup.comparison()).equals(title)) {
                    rows.merge(
                            row(speedup.comparison()),
                            band -> draw(band.line(index, series.size(), LINE), look(index), speedup),
                            Consumer::andThen);
                }
            }
        }
        Consumer<Band> backdrop = band -> {
            band.shade(0, 1, SLOWER);
            band.rule(1, Canvas.INK);
        };
        return new RowLayout.Panel(title, "", labels -> axis(), backdrop, rows);
    }

    private static void draw(Band line, Look look, Speedup speedup) {
        Mark mark = mark(speedup);
        Map<String, String> tags = new HashMap<>(speedup.comparison().tags());
        tags.putAll(Look.tag(speedup.subject().name()));
        line.canvas().tagged(tags, () -> {
            line.dot(look, mark);
            line.value(Units.ratio(mark.value()), speedup.outcome() == Outcome.SLOWER ? Pen.LOSS : Pen.QUIET);
            line.canvas()
                    .tooltip(
                            mark.text(Units::ratio) + " times as fast as "
                                    + speedup.rival().name() + ": "
                                    + speedup.outcome().label(),
                            line.place(mark.value()));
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

    private static Stream<ComparisonResult> comparisons(List<Speedups> series) {
        return series.stream().flatMap(each -> each.all().stream()).map(Speedup::comparison);
    }
}
