package dev.timerlab.io;

import java.util.concurrent.RejectedExecutionException;

/** A callback's subscription to a signal, which lasts until it is closed or its loop ends. Any thread may close it. */
public final class SignalWatch implements AutoCloseable {
    private final IoLoop loop;
    private final Runnable callback;
    private final Runnable receiver = this::handToLoop;
    private final Runnable cleanup = this::close;
    private final SignalDispatcher dispatcher;

    private volatile boolean closed;

    private SignalWatch(IoLoop loop, String name, Runnable callback) {
        this.loop = loop;
        this.callback = callback;
        dispatcher = SignalDispatcher.subscribe(name, receiver);
    }

    static SignalWatch open(IoLoop loop, String name, Runnable callback) {
        if (loop.timers().isStopping()) {
            throw IoLoop.stoppedException();
        }
        SignalWatch watch = new SignalWatch(loop, name, callback);
        try {
            loop.cleanups.add(watch.cleanup);
            return watch;
        } catch (Throwable failure) {
            watch.close();
            throw failure;
        }
    }

    /** Ends the callbacks. If this was the signal's last watch in the process, its earlier handler is restored. */
    @Override
    public void close() {
        closed = true;
        dispatcher.unsubscribe(receiver);
        loop.cleanups.remove(cleanup);
    }

    private void handToLoop() {
        try {
            loop.timers().execute(() -> {
                if (!closed) {
                    callback.run();
                }
            });
        } catch (RejectedExecutionException stopping) {
            // This loop is about to close the watch. The signal must still reach the watches of other loops.
        }
    }
}
