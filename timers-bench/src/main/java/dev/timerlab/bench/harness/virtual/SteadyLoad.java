package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.GcCounters;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;

/** A subject under its workload, in the steady state and in the heap of a server that has been running for long. */
final class SteadyLoad {
    /** Operations are run in short calls, so that the JIT compiles the loop whole and not only on the stack. */
    private static final int OPERATIONS_PER_CALL = 500;

    /** G1 raises its allowance by up to a tenth per collection, so these cover the cards of a few million timers. */
    private static final int MOST_COLLECTIONS = 64;

    private static final int LEAST_COLLECTIONS = 2;
    private static final int TIMERS_PER_COLLECTION = 5_000;

    /** A card holds a dozen owners, so this many operations between two collections dirty most cards. */
    private static final int TIMERS_PER_OPERATION = 8;

    /** This ends the aging early where the young generation is large. */
    private static final int MOST_HEAPS_OF_GARBAGE = 3;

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
        age();
    }

    /**
     * Runs the workload through many young collections. G1 learns from each how many dirty cards it may leave for the next.
     * Until it has, it refines the rest at once, which on JDK 17 makes a large linked container several times as slow as it
     * is in a server. The garbage also touches every page that a slice will allocate in.
     */
    private void age() {
        long collections =
                Math.max(LEAST_COLLECTIONS, Math.min(MOST_COLLECTIONS, trial.size() / TIMERS_PER_COLLECTION));
        long bytesLeft = MOST_HEAPS_OF_GARBAGE * Runtime.getRuntime().maxMemory();
        for (int collection = 0; collection < collections && bytesLeft > 0; collection++) {
            run(trial.size() / TIMERS_PER_OPERATION);
            for (long before = GcCounters.collections();
                    bytesLeft > 0 && GcCounters.collections() == before;
                    bytesLeft -= GARBAGE_BYTES) {
                garbage = new byte[GARBAGE_BYTES];
            }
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
