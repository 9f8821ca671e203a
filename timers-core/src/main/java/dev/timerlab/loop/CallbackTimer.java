package dev.timerlab.loop;

import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A one-shot timer that runs a callback. Once it has ended, it holds neither that nor its worker. */
final class CallbackTimer extends LoopTimer implements Runnable {
    private @Nullable Runnable callback;
    private @Nullable Executor worker;

    CallbackTimer(TimerLoop loop, Runnable callback, @Nullable Executor worker) {
        super(loop);
        this.callback = callback;
        this.worker = worker;
    }

    @Override
    protected @Nullable Executor worker() {
        return worker;
    }

    @Override
    protected void fire() {
        Runnable toRun = Objects.requireNonNull(callback);
        dropCallback();
        toRun.run();
    }

    @Override
    Runnable asTask() {
        return this;
    }

    @Override
    public void run() {
        runHere();
    }

    @Override
    void skipRun() {
        dropCallback();
        super.skipRun();
    }

    @Override
    boolean dropCallback() {
        callback = null;
        worker = null;
        return true;
    }
}
