package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.ChildMain;
import dev.timerlab.bench.harness.GcCounters;
import dev.timerlab.bench.harness.NativeThreads;
import dev.timerlab.bench.result.Metric;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** A timed JVM's side of taking turns. It also counts the CPU time and the collections of its slices. */
final class SliceTurns {
    private static final long QUIET_STEP_NS = Duration.ofMillis(3).toNanos();

    /** More than the error of the coarse figure for CPU time. */
    private static final long BUSY_NS = Duration.ofMillis(20).toNanos();

    /** A collector's threads may never go quiet. */
    private static final int MOST_QUIET_STEPS = 500;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Thread jmhThread = Thread.currentThread();
    private final ChildMain parent;
    private final SteadyLoad load;
    private final SlicePlan plan;
    private int done;
    private long pausesBeforeTurn;
    private long othersCpuBeforeTurn;
    private long collections;
    private long ownCpu;
    private long backgroundCpu;

    SliceTurns(ChildMain parent, SteadyLoad load, SlicePlan plan) {
        this.parent = parent;
        this.load = load;
        this.plan = plan;
    }

    /** Tells the parent how many slices are left, waits for the turn, and brings the data back into the caches. */
    void begin() throws InterruptedException {
        parent.send(plan.count() - done);
        parent.receive(TimingJob.Turn.class);
        if (done == 0) {
            backgroundCpu -= backgroundCpuNanos();
        }
        pausesBeforeTurn = GcCounters.pauses();
        othersCpuBeforeTurn = NativeThreads.coarseOtherThreadsCpuNanos();
        load.run(plan.rewarm());
        collections -= GcCounters.collections();
        ownCpu -= threads.getCurrentThreadCpuTime();
    }

    long runSlice() {
        return load.run(plan.operations());
    }

    void end() {
        ownCpu += threads.getCurrentThreadCpuTime();
        collections += GcCounters.collections();
        if (GcCounters.pauses() > pausesBeforeTurn
                || NativeThreads.coarseOtherThreadsCpuNanos() - othersCpuBeforeTurn > BUSY_NS) {
            awaitQuietCollector();
        }
        if (++done == plan.count()) {
            backgroundCpu += backgroundCpuNanos();
        }
    }

    /** Background work cannot be tied to a slice, so it is spread over the unmeasured operations too. */
    Map<Metric, Double> figures() {
        double measured = (double) plan.count() * plan.operations();
        double all = measured + (double) plan.count() * plan.rewarm();
        return Map.of(
                Metric.CPU_NS_PER_OP, ownCpu / measured + Math.max(0, backgroundCpu) / all, Metric.COLLECTIONS, (double)
                        collections);
    }

    /** A concurrent cycle, or G1's refinement of cards, must not run on into another JVM's slice. */
    private static void awaitQuietCollector() {
        long before = NativeThreads.otherThreadsCpuNanos();
        for (int step = 0; step < MOST_QUIET_STEPS; step++) {
            LockSupport.parkNanos(QUIET_STEP_NS);
            long after = NativeThreads.otherThreadsCpuNanos();
            if (after - before < QUIET_STEP_NS / 4) {
                return;
            }
            before = after;
        }
    }

    /** All threads but the one that runs the slices and the one that keeps JMH's books. */
    @SuppressWarnings("deprecation") // JDK 17 has no threadId().
    private long backgroundCpuNanos() {
        return NativeThreads.otherThreadsCpuNanos() - threads.getThreadCpuTime(jmhThread.getId());
    }
}
