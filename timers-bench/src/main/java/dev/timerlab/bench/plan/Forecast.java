package dev.timerlab.bench.plan;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.harness.Collector;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;

/** Guesses how long JVMs take, from the plan alone. StrictMath keeps the guess, and so the shards, the same everywhere. */
public final class Forecast {
    /** What a JVM costs besides its operations. */
    private static final double START_SECONDS = 0.55;

    /** Above this size the caches are too small, and subjects part ways. */
    private static final double LARGE = 100_000;

    private Forecast() {}

    /** One JVM of a cell. A typical queue's cost grows with about the fourth root of the size, as caches run out. */
    public static double jvmSeconds(Experiment experiment, Cell cell) {
        Plan plan = experiment.plan();
        Comparison comparison = cell.comparison();
        double secondsAnOperation = 20e-9
                * StrictMath.pow(comparison.size(), 0.28)
                * StrictMath.pow(Math.max(1, comparison.size() / LARGE), furtherGrowth(experiment, cell));
        return START_SECONDS
                + experiment.settling(comparison) * secondsAnOperation
                + plan.warmupMillis() / 1e3
                + Math.max(plan.measureMillis() / 1e3, experiment.window(comparison) * secondsAnOperation);
    }

    /** Every JVM of a comparison. */
    public static double groupSeconds(Experiment experiment, Group group) {
        return group.cells().stream()
                        .filter(experiment::isMeantFor)
                        .mapToDouble(cell -> jvmSeconds(experiment, cell))
                        .reduce(0, Double::sum)
                * (experiment.plan().forks() + 1);
    }

    /** Under G1 the peers pay for every reference that they move, while the default queue's cost levels off. */
    private static double furtherGrowth(Experiment experiment, Cell cell) {
        Role role = experiment.subject(cell.queue()).info().role();
        if (role == Role.HARNESS || cell.queue().equals(Subjects.DEFAULT)) {
            return -0.3;
        }
        return role == Role.PEER && cell.comparison().gc().equals(Collector.G1.label()) ? 0.25 : 0;
    }
}
