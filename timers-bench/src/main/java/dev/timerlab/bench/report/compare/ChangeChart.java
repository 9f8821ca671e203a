package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Band;
import dev.timerlab.bench.chart.Canvas;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.RowLayout;
import dev.timerlab.bench.chart.RowLayout.Label;
import dev.timerlab.bench.chart.Shape;
import dev.timerlab.bench.result.Comparison;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A band for each subject, in which each of its cells is a marker at its ratio. */
final class ChangeChart {
    private static final int BAND = 46;
    private static final int MOST_WITH_INTERVALS = 12;
    private static final int GREY = 0xA8B0B9;
    private static final int RED = 0xD55E00;
    private static final int BLUE = 0x0072B2;

    private ChangeChart() {}

    static Figure of(List<Change> changes, Map<String, Look> looks, double threshold) {
        Map<Label, Consumer<Band>> rows = new LinkedHashMap<>();
        changes.stream()
                .collect(
                        Collectors.groupingBy(change -> change.cell().queue(), LinkedHashMap::new, Collectors.toList()))
                .forEach((name, cells) -> rows.put(
                        new Label(
                                name,
                                looks.get(name),
                                ChangeVerdict.tally(cells).stream().limit(3).toList()),
                        band -> marks(band, cells)));
        double edge = 1 + threshold;
        Axis across = axis(DoubleStream.concat(
                Mark.extent(changes.stream().map(ChangeChart::mark)), DoubleStream.of(1 / edge, edge)));
        Consumer<Band> stripe = band -> {
            band.shade(1 / edge, edge, Canvas.INK);
            band.rule(1, Canvas.INK);
        };
        RowLayout.Panel panel = new RowLayout.Panel("", "faster ← log scale → slower", labels -> across, stripe, rows);
        return new RowLayout(List.of(), List.copyOf(rows.keySet()), BAND, 0, List.of(panel))
                .figure(
                        RunDiff.CHART,
                        changes.stream().anyMatch(change -> change.drift().isPresent())
                                ? "Cost after over cost before, net of drift"
                                : "Cost after over cost before",
                        List.of(
                                "Each mark is a cell: an orange triangle is slower, a blue one faster, a solid dot the same, and a hollow one inconclusive. The shaded"
                                        + " stripe is the threshold. Bars are 95% intervals, drawn where a subject has up to "
                                        + MOST_WITH_INTERVALS + " cells."));
    }

    /** Symmetric about 1, so that a gain and a loss look alike. */
    private static Axis axis(DoubleStream ratios) {
        double reach = 1.1
                * Math.max(
                        1.4,
                        ratios.map(ratio -> Math.max(ratio, 1 / ratio)).max().orElse(1));
        Axis round = Axis.log(DoubleStream.of(1 / reach, reach), 9, ratio -> Units.number(ratio) + "×");
        return reach > 2
                ? round
                : new Axis(
                        1 / reach,
                        reach,
                        true,
                        Stream.of(0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75)
                                .filter(tick -> 1 / reach < tick && tick < reach)
                                .toList(),
                        round.format());
    }

    private static void marks(Band band, List<Change> cells) {
        for (int i = 0; i < cells.size(); i++) {
            Change change = cells.get(i);
            Mark ratio = mark(change);
            Band line = band.line(i, cells.size(), 0.8 * BAND / cells.size());
            Comparison comparison = change.cell().comparison();
            Map<String, String> tags = Map.of(
                    "workload", comparison.workload(),
                    "timers", Units.count(comparison.size()),
                    "collector", comparison.collector());
            if (ratio.isPresent()) {
                Mark drawn = cells.size() <= MOST_WITH_INTERVALS ? ratio : Mark.of(ratio.value());
                band.canvas().tagged(tags, () -> line.dot(look(change.verdict()), drawn));
            }
        }
    }

    private static Mark mark(Change change) {
        return change.ratio()
                .map(ratio -> new Mark(ratio.value(), ratio.low(), ratio.high()))
                .orElse(Mark.NONE);
    }

    private static Look look(ChangeVerdict verdict) {
        return switch (verdict) {
            case SLOWER, BROKEN -> new Look(RED, Shape.RIGHT, true);
            case FASTER, MENDED -> new Look(BLUE, Shape.LEFT, true);
            case SAME -> new Look(Canvas.INK, Shape.CIRCLE, true);
            case INCONCLUSIVE -> new Look(GREY, Shape.CIRCLE, false);
        };
    }
}
