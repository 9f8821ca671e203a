package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.Settings;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * Idle timeouts, which traffic keeps pushing back.
 *
 * @param interval the mean time between two packets on one connection
 */
public record Keepalive(Duration timeout, Duration interval) implements Workload {
    public Keepalive() {
        this(Duration.ofSeconds(30), Duration.ofSeconds(5));
    }

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                "keepalive",
                "idle timeouts",
                "A random connection's %s timeout is pushed back, about every %s each. The few that expire are replaced."
                        .formatted(DescriptionFormat.of(timeout), DescriptionFormat.of(interval)),
                "one reschedule");
    }

    @Override
    public Workload with(Settings settings) {
        Keepalive set = new Keepalive(
                settings.time("timeout", timeout, "how far ahead a timer is set"),
                settings.time("interval", interval, "the mean time between two packets on a connection"));
        settings.require(
                set.interval.compareTo(set.timeout.multipliedBy(10)) <= 0,
                "the interval can be at most ten times the timeout");
        return set;
    }

    @Override
    public OptionalInt sizeFor(int requested) {
        return RunningWorkload.ifGapsFit(requested, (double) interval.toNanos());
    }

    @Override
    public Load load(int size) {
        return new Load(size, 2 * interval.toNanos());
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new RandomTouches(context, timeout.toNanos(), interval.toNanos(), false);
    }

    @Override
    public long operationsPerTimeout(int size) {
        return timeout.multipliedBy(size).dividedBy(interval);
    }
}
