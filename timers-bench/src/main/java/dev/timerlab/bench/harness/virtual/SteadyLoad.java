package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.GcCounters;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;

/** A subject under its workload, in the steady state and in the heap of a server that has been running for long. */
final class SteadyLoad {
    /** Operations are run in short calls, so that the JIT compiles the loop whole and not only on the stack. */
    private static final int OPERATIONS_PER_CALL = 500;

    private static final int GARBAGE_BYTES = 16 << 10;

    @SuppressWarnings("unused") // It is written so that the JIT keeps the allocation.
    private byte[] garbage = {};

    private final Trial trial;
    private Simulation simulation;

    SteadyLoad(Trial trial) {
        this.trial = trial;
        simulation = Simulation.of(trial);
        // Long-lived owners and the container itself become old. Left young, they cost G1 far more than in any server.
        System.gc();
        touchYoungGeneration();
    }

    /** Makes garbage until it has been collected twice, so that no allocation in a slice is the first on its page. */
    private void touchYoungGeneration() {
        long enough = GcCounters.collections() + 2;
        for (long left = Runtime.getRuntime().maxMemory();
                left > 0 && GcCounters.collections() < enough;
                left -= GARBAGE_BYTES) {
            garbage = new byte[GARBAGE_BYTES];
        }
    }

    /** Runs some operations, and returns the count so far. */
    long run(long operations) {
        for (long left = operations; left > 0; left -= OPERATIONS_PER_CALL) {
            simulation().run(Math.min(left, OPERATIONS_PER_CALL));
        }
        return simulation.operations();
    }

    /** Warms the code up, and returns about how many ns an operation then takes. */
    double warmUp(int leastMillis) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Warmup.ofThisJvm().untilQuiet(Duration.ofMillis(leastMillis), () -> run(OPERATIONS_PER_CALL));
        // CPU time, since other JVMs are warming up too. Some systems count it in steps of 16 ms.
        long start = threads.getCurrentThreadCpuTime();
        long operations = 0;
        long spent = 0;
        while (spent < Duration.ofMillis(10).toNanos()) {
            operations += OPERATIONS_PER_CALL;
            run(OPERATIONS_PER_CALL);
            spent = threads.getCurrentThreadCpuTime() - start;
        }
        return (double) spent / operations;
    }

    /** A small workload can use up virtual time, and then starts again. */
    Simulation simulation() {
        if (simulation.isOutOfTime()) {
            simulation = Simulation.of(trial);
        }
        return simulation;
    }
}
