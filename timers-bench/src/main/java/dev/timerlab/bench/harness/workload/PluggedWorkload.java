package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.PluginWorkload;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import dev.timerlab.bench.harness.subject.PluginClass;
import java.util.stream.LongStream;

/**
 * A {@link PluginWorkload} as a workload of the harness. Its code runs only in {@link #load} and {@link #start}, and so only
 * in child JVMs.
 */
record PluggedWorkload(PluginClass type) implements Workload {
    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                type.name(), "a plugin's workload", "It is " + type.origin() + ".", "one event or one firing");
    }

    /** A trial start shows how far the deadlines are spread, so that a peer is tuned as it is for any other workload. */
    @Override
    public Load load(int size) {
        LongStream.Builder deadlines = LongStream.builder();
        type.create(PluginWorkload.class)
                .start(
                        new PluginWorkload.Timers() {
                            @Override
                            public void set(int timer, long deadline) {
                                deadlines.add(Math.max(0, deadline));
                            }

                            @Override
                            public void cancel(int timer) {}
                        },
                        size,
                        0);
        long[] sorted = deadlines.build().sorted().toArray();
        return new Load(size, sorted.length == 0 ? Load.UNKNOWN.spanNs() : sorted[sorted.length * 9 / 10] - sorted[0]);
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new Running(context, type.create(PluginWorkload.class));
    }

    /** Its timeout is not known, so a window is as long as it can be. */
    @Override
    public long operationsPerTimeout(int size) {
        return Long.MAX_VALUE;
    }

    private static final class Running extends RunningWorkload implements PluginWorkload.Timers {
        private final PluginWorkload workload;
        private final int size;
        private boolean firing;

        Running(WorkloadContext context, PluginWorkload workload) {
            super(context, context.size());
            this.workload = workload;
            size = context.size();
            nextEventTime = Math.max(0, workload.start(this, size, context.seed()));
        }

        @Override
        public void handleEvent(long now) {
            operations++;
            nextEventTime = Math.max(now, workload.event(this, now));
        }

        @Override
        public long fired(int owner, long now) {
            operations++;
            firing = true;
            long deadline = workload.fired(owner, now);
            firing = false;
            return deadline == PluginWorkload.NEVER ? DONE : deadline;
        }

        @Override
        public void set(int timer, long deadline) {
            subject.arm(usable(timer), deadline);
        }

        @Override
        public void cancel(int timer) {
            subject.cancel(usable(timer));
        }

        private int usable(int timer) {
            if (firing) {
                throw new IllegalStateException(
                        "the workload used its timers in fired(); return the next deadline instead");
            }
            if (timer < 0 || timer >= size) {
                throw new IllegalArgumentException(
                        "the workload used timer " + timer + ", but its timers are 0 to " + (size - 1));
            }
            return timer;
        }
    }
}
