package dev.timerlab.bench.matrix;

import dev.timerlab.bench.Collector;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.realtime.ServiceSetup;
import dev.timerlab.bench.harness.realtime.TraceJob;
import dev.timerlab.bench.harness.realtime.TraceLoad;
import dev.timerlab.bench.plan.LatencyRequest;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.JmhResults;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Plays the load of a trace in real time, on the service that it came from and on the alternatives. */
record DropInSuite(Plan plan, List<ServiceSetup> entrants, TraceLoad load) implements Suite {
    /** A difference counts from 10%. */
    private static final Timing TIMING = new Timing(5, 0, 500, 2_000, 0.1);

    private static final int TIME_LIMIT_SECONDS = 120;
    private static final int BASE_MEGABYTES = 256;
    private static final int TIMERS_PER_MEGABYTE = 3_000;
    private static final double JVM_SECONDS = 4;

    /** The first entrant is the recorded service. */
    static DropInSuite of(String trace, List<ServiceSetup> entrants, TraceLoad load) {
        List<String> flags =
                new ArrayList<>(Collector.G1.jvmFlags(BASE_MEGABYTES + load.mostHeld() / TIMERS_PER_MEGABYTE));
        flags.addAll(LatencyRequest.JVM_FLAGS);
        // A full collection then leaves no dead object behind, so the heap can be weighed.
        flags.add("-XX:MarkSweepDeadRatio=0");
        Group group = new Group(
                new Comparison(trace, load.mostHeld(), Collector.G1.label()),
                entrants.stream().map(ServiceSetup::name).toList(),
                flags,
                TIME_LIMIT_SECONDS,
                TIMING);
        List<SubjectInfo> subjects = entrants.stream()
                .map(setup -> new SubjectInfo(setup.name(), setup.isDropIn() ? Role.LIBRARY : Role.PEER, setup.title()))
                .toList();
        WorkloadInfo workload = new WorkloadInfo(
                trace,
                "A steady part of a trace",
                Units.number(load.timersPerSecond()) + " timers are set per second.",
                "a timer");
        Plan plan = new Plan(
                "advice", Plan.Method.BLOCKS, 1, subjects, List.of(workload), List.of(group), Plan.Shard.WHOLE);
        return new DropInSuite(plan, entrants, load);
    }

    @Override
    public RunKind kind() {
        return RunKind.DROP_IN;
    }

    @Override
    public double jvmSeconds(Cell cell) {
        return JVM_SECONDS;
    }

    @Override
    public Map<Cell, Answer<Fork>> measure(Group group, List<Cell> cells, int round, JmhResults jmh) {
        Cell cell = cells.get(0);
        ServiceSetup setup = entrants.get(group.queues().indexOf(cell.queue()));
        TraceJob job = new TraceJob(
                setup, load, group.timing().warmupMillis(), group.timing().measureMillis());
        return Map.of(
                cell, ChildJvm.call(group.jvmFlags(), job, Duration.ofSeconds(group.timeLimitSeconds()), Fork.class));
    }
}
