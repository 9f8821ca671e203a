package dev.timerlab.loop;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread at a time run a loop. Once the loop is stopped, exactly one thread runs its ending: the one that is
 * running it or, if there is none, the one that stopped it.
 */
final class LoopRunner {
    static final BooleanSupplier NEVER = () -> false;

    private final EventLoop turns;
    private final TimerLoop loop;
    private final ThreadFactory factory;

    private volatile @Nullable Thread current;
    private volatile @Nullable Thread own;
    private volatile boolean ended;

    LoopRunner(EventLoop turns, TimerLoop loop, ThreadFactory factory) {
        this.factory = factory;
        this.turns = turns;
        this.loop = loop;
    }

    Thread newThread(Runnable work) {
        Thread thread = factory.newThread(work);
        if (thread == null) {
            throw new RejectedExecutionException("the thread factory returned no thread");
        }
        return thread;
    }

    boolean isRunning() {
        return current != null;
    }

    boolean isCurrentThread() {
        return current == Thread.currentThread();
    }

    /**
     * Starts a thread for the loop. If that fails, the loop is as it was. The thread ends when the loop stops, or earlier
     * if {@code idle} is true after a turn, in which case another can be started.
     */
    synchronized void start(BooleanSupplier idle) {
        if (mayRun()) {
            Thread thread = newThread(() -> runOnOwnThread(idle));
            current = thread;
            loop.timers.probe.runsOn(thread);
            try {
                thread.start();
            } catch (RuntimeException | Error cannotStart) {
                current = null;
                throw cannotStart;
            }
            own = thread;
        }
    }

    /** As {@link #start}, but does nothing if the loop is running. It does not rely on a thread whose start may yet fail. */
    void ensureStarted(BooleanSupplier idle) {
        Thread thread = current;
        if (thread == null || thread != own) {
            synchronized (this) {
                if (current == null) {
                    start(idle);
                }
            }
        }
    }

    void run() {
        synchronized (this) {
            if (!mayRun()) {
                return;
            }
            current = Thread.currentThread();
            loop.timers.probe.runsOn(Thread.currentThread());
        }
        try {
            runTurns(NEVER);
        } finally {
            leave();
        }
    }

    /** Ends a stopped loop on this thread, unless another thread is there to do it. */
    void endIfNotRunning() {
        if (takeOver()) {
            leave();
        }
    }

    /** Waits for the loop's own thread to die. An interrupt does not end the wait, and stays set. */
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

    private void runOnOwnThread(BooleanSupplier idle) {
        try {
            while (!loop.isStopping()) {
                boolean more = runTurns(idle);
                // An interrupt on the loop's own thread was meant for a callback, so the loop carries on.
                if (!Thread.interrupted() && !more) {
                    break;
                }
                if (retireIfIdle(idle)) {
                    return;
                }
            }
        } catch (Throwable failure) {
            loop.callbacks.report(failure);
        }
        turns.refuseMoreTurns();
        while (true) {
            try {
                leave();
                return;
            } catch (OutOfMemoryError noRoom) {
                Thread.interrupted();
                Shortage.sitOut();
                if (!takeOver()) {
                    return;
                }
            }
        }
    }

    /** Runs turns, and repeats one for which there was no memory. It returns false if the waiter ended the run. */
    private boolean runTurns(BooleanSupplier idle) {
        while (true) {
            try {
                return turns.runUntil(idle);
            } catch (OutOfMemoryError noRoom) {
                loop.timers.shortage.report(noRoom);
                Shortage.sitOut();
                if (Thread.currentThread().isInterrupted()) {
                    return false;
                }
            }
        }
    }

    /**
     * Gives up the loop, and only then asks whether it is idle. A caller first adds its timer, and then asks whether the
     * loop is running. So either this thread sees the timer and stays, or the caller starts another thread.
     */
    private synchronized boolean retireIfIdle(BooleanSupplier idle) {
        if (loop.isStopping() || !idle.getAsBoolean()) {
            return false;
        }
        current = null;
        if (idle.getAsBoolean()) {
            return true;
        }
        current = Thread.currentThread();
        return false;
    }

    /** Makes this thread the one that ends a stopped loop, unless another is doing so or has done so. */
    private synchronized boolean takeOver() {
        if (current != null || ended) {
            return false;
        }
        current = Thread.currentThread();
        return true;
    }

    /** Gives up the loop, and ends it if it is stopped. If the ending throws, the next stop tries again. */
    private void leave() {
        synchronized (this) {
            if (!loop.isStopping()) {
                current = null;
                return;
            }
        }
        boolean nested = false;
        try {
            nested = EventLoop.setLoopThread(true);
            loop.end();
            ended = true;
        } finally {
            current = null;
            EventLoop.setLoopThread(nested);
        }
    }
}
