package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.time.Duration;

/** A queue that keeps growing and shrinking, which costs a container that gives memory back. */
public record RiseAndFall() implements Workload {
    private static final long TIMEOUT = Duration.ofSeconds(30).toNanos();
    private static final long CYCLE = Duration.ofSeconds(20).toNanos();

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                "rise-and-fall",
                "a size that rises and falls",
                "For 10 s, timers are set 30 s ahead until the queue is full. In the next 10 s they are all cancelled, in random order.",
                "one schedule and one cancel");
    }

    @Override
    public Load load(int size) {
        return new Load(size, CYCLE / 2);
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new Cycles(context);
    }

    @Override
    public long operationsPerTimeout(int size) {
        return 2L * size;
    }

    private static final class Cycles extends RunningWorkload {
        private final int[] cancelOrder;
        private final int batch;
        private final long step;

        private int done;

        Cycles(WorkloadContext context) {
            super(context, context.size());
            cancelOrder = new int[context.size()];
            for (int owner = 0; owner < cancelOrder.length; owner++) {
                int other = random.below(owner + 1);
                cancelOrder[owner] = cancelOrder[other];
                cancelOrder[other] = owner;
            }
            batch = batch(context.size());
            step = Math.max(1, CYCLE / 2 / context.size());
            nextEventTime = 0;
        }

        @Override
        public void handleEvent(long now) {
            int size = cancelOrder.length;
            for (int i = 0; i < batch; i++) {
                if (done < size) {
                    subject.arm(done, now + i * step + TIMEOUT);
                } else {
                    subject.cancel(cancelOrder[done - size]);
                    operations++;
                }
                done = done + 1 == 2 * size ? 0 : done + 1;
            }
            nextEventTime = now + batch * step;
        }
    }
}
