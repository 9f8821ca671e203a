package dev.timerlab.io;

import dev.timerlab.loop.TimerLoop;
import java.util.concurrent.RejectedExecutionException;

/** A callback's claim on a signal, until it is closed or its loop ends. Any thread may close it. */
public final class SignalWatch implements AutoCloseable {
    private final Signals owner;
    private final TimerLoop loop;
    private final Runnable callback;
    private final Runnable receiver = this::handToLoop;
    private final SignalRoute route;

    private volatile boolean closed;

    SignalWatch(Signals owner, String name, TimerLoop loop, Runnable callback) {
        this.owner = owner;
        this.loop = loop;
        this.callback = callback;
        route = SignalRoute.add(name, receiver);
    }

    /** Ends the callbacks. If this was the signal's last watch in the process, its earlier handler is restored. */
    @Override
    public void close() {
        closed = true;
        route.remove(receiver);
        owner.forget(this);
    }

    private void handToLoop() {
        try {
            loop.execute(() -> {
                if (!closed) {
                    callback.run();
                }
            });
        } catch (RejectedExecutionException stopping) {
            // The loop is about to close this watch, and other loops still want the signal.
        }
    }
}
