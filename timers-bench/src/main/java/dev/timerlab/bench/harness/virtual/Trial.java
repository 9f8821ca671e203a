package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.workload.Workload;

/** A subject and a workload at a size: all that it takes to set up a {@link Simulation}. */
public record Trial(SubjectKind kind, Workload workload, int size, long seed) {
    private static final long MIN_SETTLING = 10_000;
    private static final long MIN_WINDOW = 2_000;

    /** The operations to run before anything is measured. */
    public static long settling(Workload workload, int size) {
        return multipleOf(workload.settling(size), MIN_SETTLING);
    }

    /** The operations that are measured at a time. */
    public static long window(Workload workload, int size) {
        return multipleOf(workload.window(size), MIN_WINDOW);
    }

    long settling() {
        return settling(workload, size);
    }

    long window() {
        return window(workload, size);
    }

    /** Keeps to whole spans, since a span may be a cycle of the workload. */
    private static long multipleOf(long span, long atLeast) {
        long whole = Math.max(1, span);
        return (atLeast + whole - 1) / whole * whole;
    }
}
