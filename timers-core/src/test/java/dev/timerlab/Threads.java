package dev.timerlab;

import java.lang.ref.WeakReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what other threads do. The test's own timeout ends a wait that is in vain. */
public final class Threads {
    private Threads() {}

    public static void awaitUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new AssertionError("the condition never came true");
            }
            LockSupport.parkNanos(200_000);
        }
    }

    public static void awaitCollected(WeakReference<?> reference) {
        awaitUntil(() -> {
            System.gc();
            return reference.get() == null;
        });
    }
}
