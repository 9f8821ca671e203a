package dev.timerlab.bench.harness.virtual;

import com.sun.management.ThreadMXBean;
import dev.timerlab.bench.harness.GcCounters;
import dev.timerlab.bench.result.Metric;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import org.HdrHistogram.Histogram;

/**
 * Measures the thread's CPU time in every turn of the loop, and counts what the thread allocates meanwhile.
 *
 * <p>Reading the CPU time is a system call, which takes longer than many turns. So turns are timed by the wall clock, and
 * a short one is taken to have had the core throughout. After a long turn the CPU time is read, and the turn is charged
 * with all that the short turns since the previous reading do not account for.
 */
final class PauseMeter {
    /** A small window is repeated for this long, so that the 99.9th percentile has turns beyond it. */
    private static final Duration LEAST_TIME = Duration.ofMillis(30);

    /** Neither the collector nor the system takes the core away for less. */
    private static final long LONG_TURN_NS = 5_000;

    private static final int TURNS_PER_CALL = 100;

    private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    private final SteadyLoad load;
    private final Histogram turns = new Histogram(Duration.ofDays(1).toNanos(), 3);
    private long gcPauses;
    private long longestGcTurn;

    private PauseMeter(SteadyLoad load) {
        this.load = load;
    }

    /** Measures one window, after enough operations to warm the caches and this class's own code. */
    static Map<Metric, Double> measure(SteadyLoad load, long rewarm, long window) {
        new PauseMeter(load).measure(rewarm, LEAST_TIME.dividedBy(2));
        return new PauseMeter(load).measure(window, LEAST_TIME);
    }

    private Map<Metric, Double> measure(long leastOperations, Duration leastTime) {
        long end = System.nanoTime() + leastTime.toNanos();
        long operations = 0;
        gcPauses = GcCounters.pauses();
        long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
        while (operations < leastOperations || System.nanoTime() - end < 0) {
            operations += timeTurns(load.simulation());
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - allocatedBefore;
        return Map.of(
                Metric.ALLOC_BYTES_PER_OP, (double) allocated / operations,
                Metric.MAX_TURN_NS, (double) turns.getMaxValue(),
                Metric.P999_TURN_NS, (double) turns.getValueAtPercentile(99.9),
                Metric.GC_TURN_NS, (double) longestGcTurn);
    }

    /** Times some turns, up to the first long one, and returns their operations. */
    private long timeTurns(Simulation simulation) {
        long before = simulation.operations();
        long cpuAtFirst = threads.getCurrentThreadCpuTime();
        long first = System.nanoTime();
        long start = first;
        for (int turn = 0; turn < TURNS_PER_CALL; turn++) {
            simulation.turn();
            long end = System.nanoTime();
            if (end - start >= LONG_TURN_NS) {
                recordLongTurn(end - start, threads.getCurrentThreadCpuTime() - cpuAtFirst - (start - first));
                break;
            }
            turns.recordValue(end - start);
            start = end;
        }
        return simulation.operations() - before;
    }

    /** The thread sleeps through a collection, so such a turn is measured by the wall clock. */
    private void recordLongTurn(long wallNanos, long cpuNanos) {
        if (GcCounters.pauses() > gcPauses) {
            gcPauses = GcCounters.pauses();
            longestGcTurn = Math.max(longestGcTurn, wallNanos);
        } else {
            turns.recordValue(Math.max(0, Math.min(wallNanos, cpuNanos)));
        }
    }
}
