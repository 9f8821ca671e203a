package dev.timerlab.loop;

import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets one thread at a time run a loop. Once the loop is stopped, exactly one thread runs its ending. */
final class Runner {
    private final EventLoop loop;
    private final Consumer<Throwable> report;
    private final Runnable ending;

    private volatile @Nullable Thread current;
    private volatile @Nullable Thread own;
    private boolean ended;

    Runner(EventLoop loop, Consumer<Throwable> report, Runnable ending) {
        this.loop = loop;
        this.report = report;
        this.ending = ending;
    }

    boolean isRunning() {
        return current != null;
    }

    boolean isCurrentThread() {
        return current == Thread.currentThread();
    }

    synchronized void start(ThreadFactory threads) {
        if (mayRun()) {
            Thread thread = Objects.requireNonNull(threads.newThread(this::runOnOwnThread), "the factory's thread");
            current = thread;
            try {
                thread.start();
                own = thread;
            } finally {
                current = own;
            }
        }
    }

    void run() {
        synchronized (this) {
            if (!mayRun()) {
                return;
            }
            current = Thread.currentThread();
        }
        try {
            loop.run();
        } finally {
            leave();
        }
    }

    /** Follows a stop: if no thread is there to end the loop, this one does. */
    void endIfNotRunning() {
        synchronized (this) {
            if (current != null || ended) {
                return;
            }
            current = Thread.currentThread();
        }
        leave();
    }

    /** Waits for the loop's own thread to die. An interrupt is kept for later. */
    void join() {
        boolean interrupted = false;
        for (Thread thread = own; thread != null && thread != Thread.currentThread() && thread.isAlive(); ) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean mayRun() {
        if (loop.isStopping()) {
            return false;
        }
        if (current != null) {
            throw new IllegalStateException("the loop is already running");
        }
        return true;
    }

    /** An interrupt here was meant for a callback, so the loop carries on. */
    private void runOnOwnThread() {
        try {
            do {
                loop.run();
            } while (Thread.interrupted());
        } catch (Throwable failure) {
            report.accept(failure);
        } finally {
            loop.stop();
            leave();
        }
    }

    private void leave() {
        synchronized (this) {
            if (!loop.isStopping()) {
                current = null;
                return;
            }
            ended = true;
        }
        try {
            ending.run();
        } finally {
            current = null;
        }
    }
}
