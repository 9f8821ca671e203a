package dev.timerlab.bench.harness;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Ends a child JVM that has run out of time, or whose parent has been killed. A busy subject heeds no interrupt. */
public final class Watchdog {
    public static final int TIMEOUT_EXIT = 124;

    private static final Duration ROUND = Duration.ofMillis(500);

    private Watchdog() {}

    public static void start(int limitSeconds) {
        long end = System.nanoTime() + Duration.ofSeconds(limitSeconds).toNanos();
        Optional<ProcessHandle> parent = ProcessHandle.current().parent();
        Thread thread = new Thread(
                () -> {
                    while (System.nanoTime() - end < 0
                            && ProcessHandle.current().parent().equals(parent)) {
                        LockSupport.parkNanos(ROUND.toNanos());
                    }
                    Runtime.getRuntime().halt(TIMEOUT_EXIT);
                },
                "watchdog");
        thread.setDaemon(true);
        thread.start();
    }
}
