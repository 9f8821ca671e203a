package dev.timerlab.io;

import dev.timerlab.loop.TimerLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;

/** One loop's signal watches, which end with it. */
final class Signals implements AutoCloseable {
    private final List<SignalWatch> watches = new ArrayList<>();

    synchronized SignalWatch watch(String name, TimerLoop loop, Runnable callback) {
        if (loop.isStopping()) {
            throw new RejectedExecutionException("the loop has been stopped");
        }
        SignalWatch watch = new SignalWatch(this, name, loop, callback);
        watches.add(watch);
        return watch;
    }

    synchronized void forget(SignalWatch watch) {
        watches.remove(watch);
    }

    @Override
    public synchronized void close() {
        List.copyOf(watches).forEach(SignalWatch::close);
    }
}
