package dev.timerlab.bench.harness.realtime;

import dev.timerlab.bench.harness.ChildJob;
import dev.timerlab.bench.harness.ChildMain;
import dev.timerlab.bench.harness.virtual.Warmup;
import dev.timerlab.bench.result.Status;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;

/** The work of a child JVM that plays a load of a trace's shape on one timer service. Its answer is a {@link Result}. */
public record TraceJob(ServiceSetup setup, TraceLoad load) implements ChildJob {
    private static final Duration LEAST_WARM_UP = Duration.ofMillis(500);
    private static final int DIGITS = 3;

    /**
     * What one JVM measured.
     *
     * @param cores the CPU time of the whole process, with the thread that plays the load, over the window's length
     * @param bytes the heap that the service and its timers hold at the window's end
     */
    public record Result(double cores, double medianLateNs, double p99LateNs, double bytes) implements Serializable {}

    /** Warms up at full speed, weighs the service after a first lap in real time, and times a second. */
    @Override
    public void run(ChildMain parent) {
        Histogram lateness = new AtomicHistogram(TraceDriver.LONGEST_LATENESS_NS, DIGITS);
        try {
            Warmup.ofThisJvm().untilQuiet(LEAST_WARM_UP, () -> {
                TimerService<?> service = setup.start();
                new TraceDriver<>(service, load, lateness).playAtOnce();
                service.stop();
            });
        } catch (UnsupportedOperationException unavailable) {
            parent.end(Status.UNAVAILABLE, String.valueOf(unavailable.getMessage()));
        }
        double bytes = weigh(lateness);
        lateness.reset();
        System.gc();
        TimerService<?> service = setup.start();
        double cores = new TraceDriver<>(service, load, lateness).playInRealTime();
        OpenLoop.sleepUntil(System.nanoTime() + Math.min(setup.tick().toNanos(), TraceLoad.WINDOW.toNanos()));
        service.stop();
        parent.send(new Result(
                cores, (double) lateness.getValueAtPercentile(50), (double) lateness.getValueAtPercentile(99), bytes));
    }

    /** The difference between the heap with a loaded service and without, once the driver has let go of its handles. */
    private double weigh(Histogram lateness) {
        long before = usedHeap();
        TimerService<?> service = setup.start();
        new TraceDriver<>(service, load, lateness).playInRealTime();
        long after = usedHeap();
        service.stop();
        return (double) Math.max(0, after - before);
    }

    private static long usedHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
