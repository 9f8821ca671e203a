package dev.timerlab.bench.harness.realtime;

import dev.timerlab.bench.harness.ChildJob;
import dev.timerlab.bench.harness.ChildMain;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Scenario;
import dev.timerlab.bench.result.Status;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The work of a child JVM that measures one subject in one scenario. Its answer is a {@link Fork}. */
public record RealTimeJob(
        Scenario scenario,
        String subject,
        long seed,
        int timeLimitSeconds,
        int warmUpMillis,
        int measureMillis,
        Scenario.Load load)
        implements ChildJob {
    /** The seconds from a timeout's start to its deadline, in the scenarios that measure a rate. */
    static final int TIMEOUT_SECONDS = 30;

    @Override
    public void run(ChildMain parent) throws IOException, InterruptedException {
        CpuMeter meter = new CpuMeter();
        Map<Metric, Double> figures = switch (scenario.kind()) {
            case LATENESS -> LatenessScenario.measure(start(parent), this, meter);
            case IDLE -> idle(start(parent), meter);
            case SHORT, RPC, OLDEST, NEWEST -> RateScenario.measure(start(parent), this, meter);
            case BURST, NOW, STREAM -> FiringScenario.measure(start(parent), this, meter);
            case ECHO -> EchoScenario.measure(this, meter);
        };
        parent.send(new Fork(figures));
    }

    private TimerService<?> start(ChildMain parent) {
        try {
            return TimerServices.start(subject);
        } catch (UnsupportedOperationException unavailable) {
            parent.end(Status.UNAVAILABLE, String.valueOf(unavailable.getMessage()));
            throw unavailable;
        }
    }

    private Map<Metric, Double> idle(TimerService<?> service, CpuMeter meter) throws InterruptedException {
        service.schedule(() -> {}, TimeUnit.HOURS.toNanos(1));
        Thread.sleep(warmUpMillis);
        CpuMeter.Reading before = meter.read();
        Thread.sleep(measureMillis);
        return meter.since(before);
    }
}
