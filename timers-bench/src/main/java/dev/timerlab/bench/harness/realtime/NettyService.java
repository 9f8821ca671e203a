package dev.timerlab.bench.harness.realtime;

import dev.timerlab.netty.NettyTimer;
import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Any of Netty's {@link Timer}s. */
record NettyService(Timer timer, LongSupplier pending) implements TimerService<Timeout> {
    static NettyService ours() {
        return of(new NettyTimer());
    }

    static NettyService of(NettyTimer timer) {
        return new NettyService(timer, timer::pendingTimeouts);
    }

    static NettyService wheel(Duration tick, int slots) {
        HashedWheelTimer timer = new HashedWheelTimer(tick.toNanos(), TimeUnit.NANOSECONDS, slots);
        return new NettyService(timer, timer::pendingTimeouts);
    }

    @Override
    public Timeout schedule(Callback task, long delayNanos) {
        return timer.newTimeout(task, delayNanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void cancel(Timeout handle) {
        handle.cancel();
    }

    @Override
    public void stop() {
        timer.stop();
    }

    @Override
    public OptionalLong held() {
        return OptionalLong.of(pending.getAsLong());
    }
}
