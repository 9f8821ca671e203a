package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.Settings;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.util.OptionalInt;

/** A kind of load, with its parameters. At a given size and seed, every exact subject sees the same operations. */
public interface Workload {
    WorkloadInfo info();

    /** This workload with the values given. Asking {@code settings} for a parameter is what declares it. */
    default Workload with(Settings settings) {
        return this;
    }

    /** What a subject that needs tuning is told. */
    Load load(int size);

    /** Gives the stage's subject a stationary population of about {@code size} timers, and returns what happens next. */
    RunningWorkload start(WorkloadContext stage);

    /** The operations in one timeout of virtual time, which is how long deferred work can be put off. */
    long operationsPerTimeout(int size);

    /** The least that a measurement covers: one timeout or ten operations a timer, whichever is less. */
    default long window(int size) {
        return Math.min(operationsPerTimeout(size), 10L * size);
    }

    /** The operations after which a subject has dealt with its first population, and is in its steady state. */
    default long settling(int size) {
        return window(size);
    }

    /** The largest tick that is given the same operations as an exact subject. */
    default long coarsestResolution() {
        return Long.MAX_VALUE;
    }

    /** The size that it runs at when asked for this one; empty if it cannot come near. */
    default OptionalInt sizeFor(int requested) {
        return OptionalInt.of(requested);
    }
}
