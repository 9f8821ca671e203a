package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.ChildJob;
import dev.timerlab.bench.harness.ChildMain;
import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.result.WorkloadProfile;
import dev.timerlab.loop.VirtualClock;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The untimed JVM of a cell. It runs the subject under the referee, and then weighs it. */
public record CheckJob(VirtualJob job) implements ChildJob {
    /** A check is too short to repay the optimizing compiler. */
    public static final List<String> FLAGS = List.of("-XX:TieredStopAtLevel=1");

    /**
     * What is known of a subject that passed.
     *
     * @param profile null unless the subject is exact, since only then did it see the workload undistorted
     */
    public record Result(Passes passes, @Nullable WorkloadProfile profile) implements Serializable {}

    @Override
    public void run(ChildMain parent) {
        try {
            parent.send(check(job.trial()));
        } catch (WrongFiring wrong) {
            parent.end(Status.FAILED, String.valueOf(wrong.getMessage()));
        }
    }

    private Result check(Trial trial) {
        VirtualClock clock = new VirtualClock(0);
        Subject subject = trial.kind().create(trial.workload().load(trial.size()));
        RefereeCounts counts = new RefereeCounts();
        Referee referee = new Referee(subject, clock, counts);
        boolean real = trial.kind().keepsTimers();
        Simulation simulation = new Simulation(trial, real ? referee : subject, clock);
        referee.finish();
        long checked = simulation.operations();
        // A lazy queue goes on gathering dead entries after the first population has left, so it is weighed later.
        simulation.runToPeak(trial.window());
        Map<Metric, Double> figures = new EnumMap<>(Map.of(
                Metric.RESOLUTION_NS,
                (double) subject.resolution(),
                Metric.RETAINED_BYTES_PER_TIMER,
                real ? (double) subject.retainedBytes() / Math.max(1, counts.peakLive()) : 0,
                Metric.MEAN_LATENESS_NS,
                counts.meanLateness(),
                Metric.MAX_LATENESS_NS,
                (double) counts.maxLateness(),
                Metric.EMPTY_WAKEUPS_PER_OP,
                (double) counts.emptyWakeups() / checked));
        boolean exact = real && subject.resolution() == 1;
        if (exact && !subject.ordersTies()) {
            figures.put(Metric.UNORDERED_TIES, 1.0);
        }
        return new Result(new Passes(figures), exact ? counts.profile(job.workload(), trial.size()) : null);
    }
}
