package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import java.time.Duration;

/** Timers that only ever move to earlier times, which a queue cannot put off as it can a postponement. */
public record MovingEarlier() implements Workload {
    private static final long FAR = 1L << 61;
    private static final long SPREAD = Duration.ofSeconds(10).toNanos();

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                "moving-earlier",
                "endless moves to earlier times",
                "The timers are scattered over 10 s in the far future. A random one is moved earlier, by about 1 s.",
                "one reschedule");
    }

    @Override
    public Load load(int size) {
        return new Load(size, SPREAD);
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new Moves(context);
    }

    /** No timer comes due, so only the limit of ten operations per timer bounds the window. */
    @Override
    public long operationsPerTimeout(int size) {
        return Long.MAX_VALUE;
    }

    private static final class Moves extends RunningWorkload {
        private final int size;
        private final int batch;
        private final long step;

        Moves(WorkloadContext context) {
            super(context, context.size());
            size = context.size();
            batch = batch(size);
            step = Math.max(1, SPREAD / 10 / size);
            for (int owner = 0; owner < size; owner++) {
                move(owner, 0);
            }
            nextEventTime = batch * step;
        }

        @Override
        public void handleEvent(long now) {
            for (int i = batch - 1; i >= 0; i--) {
                move(random.below(size), now - i * step);
            }
            operations += batch;
            nextEventTime = now + batch * step;
        }

        /** Each owner has a fixed place in the spread, and the spread moves earlier as the clock advances. */
        private void move(int owner, long now) {
            subject.arm(owner, FAR - now + Math.multiplyHigh((owner * 0x9E3779B97F4A7C15L) >>> 1, 2 * SPREAD));
        }
    }
}
