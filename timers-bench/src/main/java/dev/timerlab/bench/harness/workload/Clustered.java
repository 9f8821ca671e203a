package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.time.Duration;

/**
 * Timers that re-arm for the start of a later second, so that their deadlines are in a few dense clusters.
 *
 * @param width the time after the whole second over which a cluster is spread; zero for equal deadlines
 */
public record Clustered(Duration width) implements Workload {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final int MOST_SECONDS = 10;

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                width.isZero() ? "whole-seconds" : "clustered",
                width.isZero() ? "a coarse clock" : "deadlines in dense clusters",
                "Every timer fires and is re-armed for %sone of the next %d whole seconds, at random."
                        .formatted(
                                width.isZero() ? "" : "a moment within " + DescriptionFormat.of(width) + " of ",
                                MOST_SECONDS),
                "one firing and one schedule");
    }

    @Override
    public Load load(int size) {
        return new Load(size, MOST_SECONDS * SECOND);
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new Seconds(context);
    }

    @Override
    public long operationsPerTimeout(int size) {
        return 2L * size;
    }

    private final class Seconds extends RunningWorkload {
        private final int widthNs = Math.toIntExact(width.toNanos());

        Seconds(WorkloadContext context) {
            super(context, context.size());
            for (int owner = 0; owner < context.size(); owner++) {
                subject.arm(owner, deadlineAfter(0));
            }
        }

        @Override
        public void handleEvent(long now) {}

        @Override
        public long fired(int owner, long now) {
            operations++;
            return deadlineAfter(now);
        }

        private long deadlineAfter(long now) {
            return (now / SECOND + 1 + random.below(MOST_SECONDS)) * SECOND + random.below(widthNs);
        }
    }
}
