package dev.timerlab.loop;

import java.util.function.Consumer;

/** Calls the user's code for a loop, and passes what it throws to the error handler. Any thread may use it. */
final class Callbacks {
    private final Consumer<? super Throwable> errorHandler;

    private volatile boolean halted;

    Callbacks(Consumer<? super Throwable> errorHandler) {
        this.errorHandler = errorHandler;
    }

    static void reportAsUncaught(Throwable failure) {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    }

    /** Notes that the loop is to start nothing more. */
    void halt() {
        halted = true;
    }

    boolean isHalted() {
        return halted;
    }

    void run(Runnable callback) {
        try {
            callback.run();
        } catch (Throwable failure) {
            report(failure);
        }
    }

    /** A callback that was running at the halt may go on to use the loop and be refused, which is not reported. */
    void report(Throwable failure) {
        if (halted && failure instanceof LoopStoppedException) {
            return;
        }
        try {
            errorHandler.accept(failure);
        } catch (Throwable alsoFailed) {
            try {
                reportAsUncaught(alsoFailed);
            } catch (Throwable ignored) {
                // The JVM too ignores what an uncaught-exception handler throws.
            }
        }
    }
}
