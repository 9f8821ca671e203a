package dev.timerlab.bench.report;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Band;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.RowLayout;
import dev.timerlab.bench.chart.RowLayout.Label;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Metric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;

/** The raw samples of one comparison: a band for each subject, a line in it for each fork, and a tick for each slice. */
final class SliceChart {
    private static final int BAND = 26;
    private static final double TALLEST_TICK = 6;

    private SliceChart() {}

    /** Empty if the run kept no slices. */
    static Optional<Figure> of(ComparisonResult comparison) {
        List<CellResult> cells = comparison.timed().stream()
                .filter(cell -> slices(cell).findAny().isPresent())
                .toList();
        if (cells.isEmpty()) {
            return Optional.empty();
        }
        Map<Label, Consumer<Band>> rows = new LinkedHashMap<>();
        for (CellResult cell : cells) {
            Look look = comparison.look(cell.name());
            rows.put(new Label(cell.name(), look), band -> ticks(band, cell.forks(), look));
        }
        RowLayout.Panel panel = new RowLayout.Panel(
                Metric.NS_PER_OP.title(),
                "log scale",
                labels -> Axis.log(cells.stream().flatMapToDouble(SliceChart::slices), labels, Units::number),
                nothing -> {},
                rows);
        return Optional.of(new RowLayout(List.of(), List.copyOf(rows.keySet()), BAND, 0, List.of(panel))
                .figure(
                        comparison.chartName(
                                Topic.SLICES.id(), comparison.workload(), Integer.toString(comparison.size())),
                        Topic.SLICES.title() + ": " + comparison.label(),
                        Topic.SLICES.notes(List.of(comparison))));
    }

    private static void ticks(Band band, List<Fork> forks, Look look) {
        double height = 0.8 * Math.min(TALLEST_TICK, (BAND - 4.0) / forks.size());
        for (int i = 0; i < forks.size(); i++) {
            Band line = band.line(i, forks.size(), TALLEST_TICK);
            double top = line.place(1).y() - height / 2;
            forks.get(i).slices().stream()
                    .mapToDouble(slice -> Math.rint(line.place(slice).x()))
                    .sorted()
                    .distinct()
                    .forEach(x -> band.canvas().box(x - 1, top, 2, height, look.rgb()));
        }
    }

    private static DoubleStream slices(CellResult cell) {
        return cell.forks().stream().flatMap(fork -> fork.slices().stream()).mapToDouble(slice -> slice);
    }
}
