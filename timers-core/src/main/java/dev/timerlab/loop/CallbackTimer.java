package dev.timerlab.loop;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A one-shot timer that runs a callback, or gives it to a worker. Once it has ended, it holds neither. */
final class CallbackTimer extends LoopTimer {
    private @Nullable Runnable callback;
    private @Nullable Executor worker;

    CallbackTimer(TimerLoop loop, Runnable callback, @Nullable Executor worker) {
        super(loop);
        this.callback = callback;
        this.worker = worker;
    }

    @Override
    protected void fire() {
        Runnable toRun = callback;
        Executor executor = worker;
        dropCallback();
        if (toRun != null && executor != null) {
            executor.execute(toRun);
        } else if (toRun != null) {
            toRun.run();
        }
    }

    @Override
    boolean dropCallback() {
        callback = null;
        worker = null;
        return true;
    }
}
