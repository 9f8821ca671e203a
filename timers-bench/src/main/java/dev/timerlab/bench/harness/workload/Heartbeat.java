package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.Settings;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.time.Duration;

/** Periodic work. */
public record Heartbeat(Duration period) implements Workload {
    public Heartbeat() {
        this(Duration.ofSeconds(10));
    }

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                "heartbeat",
                "periodic work",
                "Every timer fires and is re-armed %s later. Their phases are scattered."
                        .formatted(DescriptionFormat.of(period)),
                "one firing and one schedule");
    }

    @Override
    public Workload with(Settings settings) {
        return new Heartbeat(settings.time("period", period, "the time between two firings of a timer"));
    }

    @Override
    public Load load(int size) {
        return new Load(size, period.toNanos());
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new Rearming(context, new DelayDistribution(u -> (double) period.toNanos()));
    }

    @Override
    public long operationsPerTimeout(int size) {
        return size;
    }
}
