package com.example.recipes;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.concurrent.TimerScheduler;
import dev.timerlab.netty.NettyTimer;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import reactor.blockhound.BlockHound;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Setting and cancelling a timeout blocks no event loop, from the first call to a backlog that the caller has to file. */
class BlockHoundTest {
    private static final int TIMEOUTS = 300_000;

    @BeforeAll
    static void install() {
        BlockHound.install();
    }

    @Test
    void blockHoundIsWatching() {
        assertThatThrownBy(() -> onANonBlockingThread(() -> {
                    Thread.sleep(1);
                    return 0L;
                }))
                .hasMessageContaining("Blocking call");
    }

    @Test
    void nettyTimerDoesNotBlock() {
        NettyTimer timer = new NettyTimer();
        try {
            assertSetAndCancelled(() -> timer.newTimeout(timeout -> {}, 1, HOURS)::cancel);
        } finally {
            timer.stop();
        }
    }

    @Test
    void timerSchedulerDoesNotBlock() {
        TimerScheduler scheduler = TimerScheduler.create();
        try {
            assertSetAndCancelled(() -> {
                var future = scheduler.schedule(() -> {}, 1, HOURS);
                return () -> future.cancel(false);
            });
        } finally {
            scheduler.shutdownNow();
        }
    }

    private static void assertSetAndCancelled(Supplier<BooleanSupplier> timeout) {
        long cancelled = onANonBlockingThread(() -> {
            List<BooleanSupplier> cancels =
                    Stream.generate(timeout).limit(TIMEOUTS).toList();
            return cancels.stream().filter(BooleanSupplier::getAsBoolean).count();
        });
        assertThat(cancelled).isEqualTo(TIMEOUTS);
    }

    private static long onANonBlockingThread(Callable<Long> work) {
        return Mono.fromCallable(work).subscribeOn(Schedulers.parallel()).block();
    }
}
