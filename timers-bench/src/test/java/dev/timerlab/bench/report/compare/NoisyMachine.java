package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Makes up runs. A cell's forks scatter by about 5%, and by up to 30% in some cells; one fork in thirty is far out. Each comparison
 * and each cell also has an offset that its forks share, and that no interval shows. Subjects feel the machine's drift unequally.
 */
final class NoisyMachine {
    private static final List<String> QUEUES = List.of(
            "red-black-tree",
            "binary-heap",
            "four-ary-heap",
            "skip-list",
            "hashed-wheel",
            "hierarchical-wheel",
            "radix-wheel",
            "netty-heap",
            "agrona-wheel");

    private final Random random;
    private final int queues;
    private final int comparisons;
    private final int forks;

    NoisyMachine(long seed, int queues, int comparisons, int forks) {
        this.random = new Random(seed);
        this.queues = queues;
        this.comparisons = comparisons;
        this.forks = forks;
    }

    /** A cell of {@code hold} that has its costs and nothing else, which is quick to make. */
    static CellResult timed(String queue, int size, List<Double> costs) {
        List<Fork> forks = costs.stream()
                .map(cost -> new Fork(Map.of(Metric.NS_PER_OP, cost)))
                .toList();
        Cell cell = new Cell(queue, new Comparison("hold", size, "g1"));
        return new CellResult(cell, Metric.NS_PER_OP, Status.OK, "", forks, null, null, null);
    }

    /** Takes the machine's drift, and the true cost of each subject. */
    Run run(double drift, ToDoubleFunction<String> cost) {
        List<CellResult> cells = new ArrayList<>();
        for (int size = 1; size <= comparisons; size++) {
            double shared = Math.log(drift) + 0.05 * random.nextGaussian();
            for (String queue : QUEUES.subList(QUEUES.size() - queues, QUEUES.size())) {
                double level = shared * (1.3 - 0.1 * (QUEUES.indexOf(queue) % 6)) + 0.03 * random.nextGaussian();
                double scatter = Math.min(0.3, 0.05 * Math.exp(0.7 * random.nextGaussian()));
                List<Double> times = Stream.generate(() -> cost.applyAsDouble(queue)
                                * Math.exp(level + scatter * random.nextGaussian())
                                * (random.nextInt(30) == 0 ? 1 + random.nextDouble() : 1))
                        .limit(forks)
                        .toList();
                cells.add(timed(queue, size, times));
            }
        }
        return SampleRuns.of(forks, cells.toArray(CellResult[]::new));
    }
}
