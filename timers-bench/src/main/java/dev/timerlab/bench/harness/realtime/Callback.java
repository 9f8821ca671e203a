package dev.timerlab.bench.harness.realtime;

import io.netty.util.Timeout;
import io.netty.util.TimerTask;

/** A task in the form that each subject takes, so that none pays for a wrapper. */
@FunctionalInterface
public interface Callback extends Runnable, TimerTask {
    @Override
    default void run(Timeout timeout) {
        run();
    }
}
