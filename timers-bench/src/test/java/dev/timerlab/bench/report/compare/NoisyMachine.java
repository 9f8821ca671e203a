package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.SampleRuns;
import java.util.ArrayList;
import java.util.List;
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

    /** Takes the machine's drift, and the true cost of each subject. */
    Run run(double drift, ToDoubleFunction<String> cost) {
        List<CellResult> cells = new ArrayList<>();
        for (int size = 1; size <= comparisons; size++) {
            double shared = Math.log(drift) + 0.05 * random.nextGaussian();
            for (String queue : QUEUES.subList(QUEUES.size() - queues, QUEUES.size())) {
                double level = shared * (1.3 - 0.1 * (QUEUES.indexOf(queue) % 6)) + 0.03 * random.nextGaussian();
                double scatter = Math.min(0.3, 0.05 * Math.exp(0.7 * random.nextGaussian()));
                Double[] times = Stream.generate(() -> cost.applyAsDouble(queue)
                                * Math.exp(level + scatter * random.nextGaussian())
                                * (random.nextInt(30) == 0 ? 1 + random.nextDouble() : 1))
                        .limit(forks)
                        .toArray(Double[]::new);
                CellResult timed = SampleRuns.timed(queue, 1, times);
                cells.add(SampleRuns.ok(
                        new Cell(queue, new Comparison("hold", size, "g1")), List.of(times), timed.passes()));
            }
        }
        return SampleRuns.of(forks, cells.toArray(CellResult[]::new));
    }
}
