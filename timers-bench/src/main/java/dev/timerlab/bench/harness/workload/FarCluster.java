package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.time.Duration;

/** A subject full of timers that never come due, with a little activity in front of them. */
public record FarCluster(Foreground foreground) implements Workload {
    private static final long FAR = 1L << 61;
    private static final long SPREAD = Duration.ofSeconds(10).toNanos();
    private static final long STEP = Duration.ofMillis(1).toNanos();

    /** The activity in front of the cluster. */
    public enum Foreground {
        NEAR_TIMER("far-cluster", "one near timer", "one more fires every millisecond", "one firing and one schedule"),
        BACK_AND_FORTH(
                "back-and-forth",
                "one restless timer",
                "one more is moved into their midst and back in front, each millisecond in turn",
                "one reschedule"),
        IDLE("idle-poll", "polls with nothing due", "the loop turns every millisecond", "one turn");

        private final String name;
        private final String models;
        private final String action;
        private final String operation;

        Foreground(String name, String models, String action, String operation) {
            this.name = name;
            this.models = models;
            this.action = action;
            this.operation = operation;
        }
    }

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                foreground.name,
                foreground.models,
                "The timers are scattered over 10 s in the far future, and " + foreground.action + ".",
                foreground.operation);
    }

    @Override
    public Load load(int size) {
        return new Load(size, SPREAD);
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new Nearby(context);
    }

    /** The cluster never comes due, so only the limit of ten operations per timer bounds the window. */
    @Override
    public long operationsPerTimeout(int size) {
        return Long.MAX_VALUE;
    }

    @Override
    public long settling(int size) {
        return size;
    }

    private final class Nearby extends RunningWorkload {
        Nearby(WorkloadContext context) {
            super(context, context.size());
            for (int owner = 0; owner < context.size(); owner++) {
                subject.arm(owner, FAR + (long) (random.unit() * SPREAD));
            }
            if (foreground == Foreground.NEAR_TIMER) {
                subject.arm(0, STEP);
            } else {
                nextEventTime = STEP;
            }
        }

        @Override
        public void handleEvent(long now) {
            if (foreground == Foreground.BACK_AND_FORTH) {
                subject.arm(0, (operations & 1) == 0 ? FAR + SPREAD / 2 : now + SPREAD);
            }
            operations++;
            nextEventTime = now + STEP;
        }

        @Override
        public long fired(int owner, long now) {
            operations++;
            return now + STEP;
        }
    }
}
