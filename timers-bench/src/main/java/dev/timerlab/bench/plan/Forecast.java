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
    public static final double CHECK_SHARE = 0.3;

    /** How long a fork under Flight Recorder takes. */
    public static final double PROFILE_SECONDS = 2.5;

    /** About how many subjects of a comparison go on after the first round of an adaptive plan. */
    private static final double CONTENDERS = 6;

    /** The share of its extra forks that a typical comparison uses. */
    private static final double EXTRA_SHARE = 0.2;

    /** What a JVM takes besides its operations. */
    private static final double START_SECONDS = 0.6;

    /** The same for a fork of the matrix, which starts beside another. */
    private static final double MATRIX_START_SECONDS = 0.45;

    /** The slices, the unmeasured operations between them, and the window for pauses. */
    private static final double WINDOWS_PER_FORK = 3;

    private Forecast() {}

    /** One fork of a matrix cell. A typical queue's cost grows with about the fourth root of the size, as caches run out. */
    public static double jvmSeconds(Experiment experiment, Cell cell) {
        Comparison comparison = cell.comparison();
        Timing timing = experiment.timing();
        double secondsPerOperation = 12e-9 * StrictMath.pow(comparison.size(), 0.28);
        return MATRIX_START_SECONDS
                + experiment.settling(comparison) * secondsPerOperation / 2
                + Math.max(
                        timing.measureMillis() / 700.0,
                        WINDOWS_PER_FORK * experiment.window(comparison) * secondsPerOperation);
    }

    /** One fork of a latency scenario. */
    public static double realTimeSeconds(Group group) {
        return START_SECONDS + (group.timing().warmupMillis() + group.timing().measureMillis()) / 700.0;
    }

    /** The mean over a comparison's cells. */
    public static double forksPerCell(Group group) {
        Timing timing = group.timing();
        int cells = group.queues().size();
        double goingOn = timing.isAdaptive() ? Math.min(CONTENDERS, cells) : cells;
        return 1 + (goingOn * (timing.forks() - 1) + EXTRA_SHARE * timing.extraForks()) / cells;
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
