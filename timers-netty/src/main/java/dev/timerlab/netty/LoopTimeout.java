package dev.timerlab.netty;

import dev.timerlab.loop.LoopTimer;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A timeout that is its own timer on the loop, and so one small object. */
final class LoopTimeout extends LoopTimer implements Timeout {
    private final NettyTimer timer;
    private final TimerTask task;

    LoopTimeout(NettyTimer timer, TimerTask task) {
        super(timer.loop);
        this.timer = timer;
        this.task = task;
    }

    void startAt(long deadline) {
        start(handle().task(), deadline);
    }

    /** The object that the user knows this timeout by. */
    Timeout handle() {
        return task instanceof NotifyingTimeout outer ? outer : this;
    }

    @Override
    protected @Nullable Executor worker() {
        return timer.taskExecutor;
    }

    @Override
    protected void fire() throws Exception {
        task.run(this);
    }

    @Override
    public Timer timer() {
        return timer;
    }

    @Override
    public TimerTask task() {
        return task;
    }

    @Override
    public boolean isExpired() {
        return status() == Status.FIRED;
    }

    @Override
    public boolean isCancelled() {
        Status status = status();
        return status == Status.CANCELLED || status == Status.ABANDONED;
    }

    @Override
    public String toString() {
        return "Timeout(" + status() + ", task: " + handle().task() + ")";
    }
}
