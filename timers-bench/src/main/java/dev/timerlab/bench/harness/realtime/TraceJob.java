package dev.timerlab.bench.harness.realtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.timerlab.bench.harness.ChildJob;
import dev.timerlab.bench.harness.ChildMain;
import dev.timerlab.bench.harness.virtual.Warmup;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Status;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;

/** The work of a child JVM that plays a load of a trace's shape on one timer service. Its answer is a {@link Fork}. */
public record TraceJob(ServiceSetup setup, TraceLoad load, int warmUpMillis, int measureMillis) implements ChildJob {
    private static final int DIGITS = 3;

    /** Warms up at full speed and then in real time, measures, and weighs the service with what it then holds. */
    @Override
    public void run(ChildMain parent) {
        Histogram lateness = new AtomicHistogram(TraceDriver.LONGEST_LATENESS_NS, DIGITS);
        try {
            Warmup.ofThisJvm().untilQuiet(Duration.ofMillis(warmUpMillis / 2), () -> {
                TimerService<?> service = setup.start();
                new TraceDriver<>(service, load, lateness).playAtOnce();
                service.stop();
            });
        } catch (UnsupportedOperationException unavailable) {
            parent.end(Status.UNAVAILABLE, String.valueOf(unavailable.getMessage()));
        }
        long emptyHeap = usedHeap();
        TimerService<?> service = setup.start();
        double cores = play(service, lateness);
        Map<Metric, Double> figures = new EnumMap<>(Map.of(
                Metric.PROCESS_CPU, cores,
                Metric.P50_NS, (double) lateness.getValueAtPercentile(50),
                Metric.P99_NS, (double) lateness.getValueAtPercentile(99)));
        figures.put(Metric.HELD_BYTES, (double) (usedHeap() - emptyHeap));
        service.stop();
        // Forks are compared by their ratios, which need figures above zero.
        figures.replaceAll((metric, value) -> Math.max(value, metric == Metric.PROCESS_CPU ? 1e-6 : 1000));
        parent.send(new Fork(figures));
    }

    /** Returns the process's share of a core, without the driver's own. A service that cannot keep up takes more than the time. */
    private double play(TimerService<?> service, Histogram lateness) {
        TraceDriver<?> driver = new TraceDriver<>(service, load, lateness);
        CpuMeter meter = new CpuMeter();
        driver.leadIn();
        driver.playInRealTime(MILLISECONDS.toNanos(warmUpMillis));
        lateness.reset();
        CpuMeter.Reading before = meter.read();
        long own = driver.playInRealTime(MILLISECONDS.toNanos(warmUpMillis + measureMillis));
        double elapsed = (double) (System.nanoTime() - before.time());
        double process = Objects.requireNonNull(meter.since(before).get(Metric.PROCESS_CPU)) * elapsed;
        return (process - (double) own) / (double) MILLISECONDS.toNanos(measureMillis);
    }

    private static long usedHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
