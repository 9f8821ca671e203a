package dev.timerlab.bench.plan;

import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Timing;

/**
 * Guesses how long JVMs take, from the plan alone. The constants fit runs on two cores. StrictMath keeps the guess, and
 * so the shards, the same everywhere.
 */
public final class Forecast {
    /** How long a check takes, as a share of a fork. */
    public static final double CHECK_SHARE = 0.5;

    /** What a JVM takes besides its operations. */
    private static final double START_SECONDS = 0.6;

    /** The slices, the unmeasured operations between them, and the window for pauses. */
    private static final double WINDOWS_PER_FORK = 3;

    private Forecast() {}

    /** One fork of a matrix cell. A typical queue's cost grows with about the fourth root of the size, as caches run out. */
    public static double jvmSeconds(Experiment experiment, Cell cell) {
        Comparison comparison = cell.comparison();
        Timing timing = experiment.timing();
        double secondsPerOperation = 12e-9 * StrictMath.pow(comparison.size(), 0.28);
        return START_SECONDS
                + experiment.settling(comparison) * secondsPerOperation / 2
                + Math.max(
                        timing.measureMillis() / 700.0,
                        WINDOWS_PER_FORK * experiment.window(comparison) * secondsPerOperation);
    }

    /** One fork of a latency scenario. */
    public static double realTimeSeconds(Group group) {
        return START_SECONDS + (group.timing().warmupMillis() + group.timing().measureMillis()) / 700.0;
    }

    /** The planned forks, and a share of the extra ones, of which about half are used. */
    public static double forksPerCell(Group group) {
        return group.timing().forks()
                + group.timing().extraForks() / 2.0 / group.queues().size();
    }

    /** Every JVM of a matrix comparison. */
    static double groupSeconds(Experiment experiment, Group group) {
        return (forksPerCell(group) + CHECK_SHARE)
                * group.cells().stream()
                        .filter(experiment::isMeantFor)
                        .mapToDouble(cell -> jvmSeconds(experiment, cell))
                        .reduce(0, Double::sum);
    }
}
