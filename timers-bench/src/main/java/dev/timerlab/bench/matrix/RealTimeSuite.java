package dev.timerlab.bench.matrix;

import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.realtime.RealTimeJob;
import dev.timerlab.bench.plan.Forecast;
import dev.timerlab.bench.plan.LatencyRequest;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.JmhResults;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The scenarios of {@code timerlab latency}. They run by the wall clock, so each JVM has the machine to itself. */
record RealTimeSuite(Plan plan) implements Suite {
    @Override
    public RunKind kind() {
        return RunKind.LATENCY;
    }

    @Override
    public double jvmSeconds(Cell cell) {
        return Forecast.realTimeSeconds(plan.groupOf(cell.comparison()));
    }

    @Override
    public Map<Cell, Answer<Fork>> measure(Group group, List<Cell> cells, int round, JmhResults jmh) {
        Cell cell = cells.get(0);
        RealTimeJob job = new RealTimeJob(
                Scenario.of(group.comparison()),
                cell.queue(),
                plan.seed() + round,
                group.timeLimitSeconds(),
                group.timing().warmupMillis(),
                group.timing().measureMillis(),
                LatencyRequest.LOAD);
        return Map.of(
                cell, ChildJvm.call(group.jvmFlags(), job, Duration.ofSeconds(group.timeLimitSeconds()), Fork.class));
    }
}
