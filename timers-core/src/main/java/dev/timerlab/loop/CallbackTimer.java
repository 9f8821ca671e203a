package dev.timerlab.loop;

import org.jspecify.annotations.Nullable;

/** A one-shot timer that runs a callback. Once it has ended, it holds none of the user's objects. */
final class CallbackTimer extends LoopTimer {
    private @Nullable Runnable callback;

    CallbackTimer(TimerLoop loop, Runnable callback) {
        super(loop);
        this.callback = callback;
    }

    @Override
    protected void fire() {
        Runnable toRun = callback;
        callback = null;
        if (toRun != null) {
            toRun.run();
        }
    }

    @Override
    boolean dropCallback() {
        callback = null;
        return true;
    }
}
