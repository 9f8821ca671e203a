package dev.timerlab.bench.harness.virtual;

import com.sun.management.ThreadMXBean;
import dev.timerlab.bench.harness.GcCounters;
import dev.timerlab.bench.result.Metric;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** Times every turn of the loop by the wall clock, and counts what the thread allocates meanwhile. */
final class PauseMeter {
    /** A small window is repeated for this long, so that the 99.9th percentile has turns beyond it. */
    private static final Duration LEAST_TIME = Duration.ofMillis(30);

    /** No collector stops a program for less. The collector is asked only after longer turns, since asking is slow. */
    private static final long SHORTEST_GC_PAUSE_NS = 5_000;

    private static final int TURNS_PER_CALL = 100;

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
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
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

    private long timeTurns(Simulation simulation) {
        long before = simulation.operations();
        for (int turn = 0; turn < TURNS_PER_CALL; turn++) {
            long start = System.nanoTime();
            simulation.turn();
            long nanos = System.nanoTime() - start;
            if (nanos >= SHORTEST_GC_PAUSE_NS && GcCounters.pauses() > gcPauses) {
                gcPauses = GcCounters.pauses();
                longestGcTurn = Math.max(longestGcTurn, nanos);
            } else {
                turns.recordValue(nanos);
            }
        }
        return simulation.operations() - before;
    }
}
