package dev.timerlab.bench.harness.realtime;

import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.TimerLoop;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/** A running loop, used directly. */
record LoopService(TimerLoop loop) implements TimerService<LoopTimer> {
    @Override
    public LoopTimer schedule(Callback task, long delayNanos) {
        return loop.schedule(task, delayNanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void cancel(LoopTimer handle) {
        handle.cancel();
    }

    @Override
    public OptionalLong held() {
        return OptionalLong.of(loop.pending());
    }
}
