package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.Collector;
import dev.timerlab.bench.harness.Watchdog;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/** The timed JVM of a cell. A measured invocation is a whole window, so deferred work cannot fall outside it. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter and calls the set-up methods.
public class TimerBenchmark {
    /** Warm-up runs in short invocations, so that the loop is compiled whole and not only on the stack. */
    private static final int WARMUP_OPERATIONS = 500;

    @Param("")
    public String job;

    private final Warmup warmup = Warmup.ofThisJvm();
    private Trial trial;
    private Simulation rig;
    private int operations;

    @Setup(Level.Trial)
    public void settle() {
        VirtualJob decoded = VirtualJob.decode(job);
        Watchdog.start(decoded.timeLimitSeconds());
        trial = decoded.trial();
        rig = Simulation.of(trial);
        Collector.tenureIfAsked();
    }

    @Setup(Level.Iteration)
    public void chooseInvocation(BenchmarkParams benchmark, IterationParams iteration) {
        operations = iteration.getType() == IterationType.WARMUP ? WARMUP_OPERATIONS : benchmark.getOpsPerInvocation();
    }

    @TearDown(Level.Iteration)
    public void finishWarmup(IterationParams iteration) {
        if (iteration.getType() == IterationType.WARMUP) {
            warmup.untilQuiet(this::operate);
        }
    }

    @Benchmark
    public long operate() {
        if (rig.isOutOfTime()) {
            rig = Simulation.of(trial);
        }
        rig.run(operations);
        return rig.operations();
    }
}
