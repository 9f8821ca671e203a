package dev.timerlab.netty;

import dev.timerlab.loop.LoopTimer;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import java.util.concurrent.Executor;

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
        start(deadline);
    }

    /** The object that the user knows this timeout by. */
    Timeout handle() {
        return task instanceof NotifyingTimeout outer ? outer : this;
    }

    @Override
    protected void fire() throws Exception {
        Executor executor = timer.taskExecutor;
        if (executor == null) {
            task.run(this);
        } else {
            executor.execute(this::runOnExecutor);
        }
    }

    private void runOnExecutor() {
        try {
            task.run(this);
        } catch (Throwable failure) {
            loop().report(failure);
        }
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
