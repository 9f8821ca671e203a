package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.Settings;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * Clients that each have one call in flight, and make the next as soon as it is answered.
 *
 * @param latency the mean time to an answer
 */
public record Rpc(Duration timeout, Duration latency) implements Workload {
    public Rpc() {
        this(Duration.ofSeconds(5), Duration.ofSeconds(1));
    }

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                "rpc",
                "back-to-back calls",
                "A random client's timer is cancelled and a new one set %s out, about every %s each. Each call allocates its owner."
                        .formatted(DescriptionFormat.of(timeout), DescriptionFormat.of(latency)),
                "one cancel and one schedule");
    }

    @Override
    public Workload with(Settings settings) {
        Rpc set = new Rpc(
                settings.time("timeout", timeout, "how far ahead a timer is set"),
                settings.time("latency", latency, "the mean time to an answer"));
        settings.require(
                set.latency.compareTo(set.timeout.multipliedBy(10)) <= 0,
                "the latency can be at most ten times the timeout");
        return set;
    }

    @Override
    public OptionalInt sizeFor(int requested) {
        return RunningWorkload.ifGapsFit(requested, (double) latency.toNanos());
    }

    @Override
    public Load load(int size) {
        return new Load(size, 2 * latency.toNanos());
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new RandomTouches(context, timeout.toNanos(), latency.toNanos(), true);
    }

    @Override
    public long operationsPerTimeout(int size) {
        return timeout.multipliedBy(size).dividedBy(latency);
    }
}
