package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.Settings;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.util.OptionalInt;

/** A kind of load, with its parameters. At a given size and seed, every exact subject sees the same operations. */
public interface Workload {
    WorkloadInfo info();

    /** Returns this workload with the given values. Reading a parameter from {@code settings} also declares it. */
    default Workload with(Settings settings) {
        return this;
    }

    /** Describes the load to a subject that needs tuning. */
    Load load(int size);

    /** Fills the subject with a stationary population of about {@code size} timers, and returns the running load. */
    RunningWorkload start(WorkloadContext context);

    /** The operations in one timeout of virtual time, which is how long deferred work can be put off. */
    long operationsPerTimeout(int size);

    /** The fewest operations that a measurement covers: those of one timeout or ten per timer, whichever is less. */
    default long window(int size) {
        return Math.min(operationsPerTimeout(size), 10L * size);
    }

    /** The operations after which a subject has dealt with its first population, and is in its steady state. */
    default long settling(int size) {
        return window(size);
    }

    /** The largest tick at which a coarse subject is still given the same operations as an exact one. */
    default long coarsestResolution() {
        return Long.MAX_VALUE;
    }

    /** The size at which it runs when this one is requested; empty if it cannot run at a similar size. */
    default OptionalInt sizeFor(int requested) {
        return OptionalInt.of(requested);
    }
}
