package dev.timerlab.bench.record;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Notes a Ctrl-C or a request to terminate, and keeps the tool alive until this is closed. */
final class StopSignal implements AutoCloseable {
    private static final long PAUSE_MILLIS = 50;

    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    private volatile boolean received;

    StopSignal() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            received = true;
            closed.join();
        }));
    }

    boolean isReceived() {
        return received;
    }

    /** Waits while a condition holds, but no longer than a limit. */
    static void waitWhile(BooleanSupplier condition, Duration limit) throws InterruptedException {
        long start = System.nanoTime();
        while (condition.getAsBoolean() && limit.compareTo(Duration.ofNanos(System.nanoTime() - start)) > 0) {
            Thread.sleep(PAUSE_MILLIS);
        }
    }

    @Override
    public void close() {
        closed.complete(true);
    }
}
