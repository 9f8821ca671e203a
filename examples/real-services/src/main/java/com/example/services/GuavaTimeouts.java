package com.example.services;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.SettableFuture;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Guava's {@code Futures.withTimeout} on one of the JDK's schedulers, both with their default settings. Each call gets a
 * timeout of 30 seconds, and is answered within milliseconds. It prints how many calls were answered.
 *
 * <p>Argument: the seconds to run.
 */
public final class GuavaTimeouts {
    private static final double MEAN_LATENCY_NANOS = 5e6;
    private static final long TIMEOUT_SECONDS = 30;

    private GuavaTimeouts() {}

    public static void main(String[] arguments) throws ExecutionException, InterruptedException {
        ScheduledExecutorService timeouts = Executors.newScheduledThreadPool(1);
        SplittableRandom random = new SplittableRandom(1);
        long answered = 0;
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(arguments[0]));
        while (System.nanoTime() - end < 0) {
            SettableFuture<Integer> call = SettableFuture.create();
            Future<Integer> answer = Futures.withTimeout(call, TIMEOUT_SECONDS, TimeUnit.SECONDS, timeouts);
            LockSupport.parkNanos((long) (MEAN_LATENCY_NANOS * random.nextExponential()));
            call.set(1);
            answered += answer.get();
        }
        timeouts.shutdownNow();
        System.out.println(answered);
    }
}
