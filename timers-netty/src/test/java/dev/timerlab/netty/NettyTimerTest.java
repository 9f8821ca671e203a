package dev.timerlab.netty;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.TimerQueues;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.TimerLoop;
import io.netty.util.Timeout;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;

class NettyTimerTest extends TimerContract<NettyTimer> {
    @Override
    NettyTimer create(ThreadFactory threadFactory, long limit) {
        return new NettyTimer(threadFactory, limit);
    }

    @Override
    long pending() {
        return timer.pendingTimeouts();
    }

    @Override
    void start() {
        timer.start();
    }

    @Test
    void theDefaultThreadIsNoDaemon() throws Exception {
        timer = new NettyTimer();
        CompletableFuture<Thread> thread = new CompletableFuture<>();
        timer.newTimeout(timeout -> thread.complete(Thread.currentThread()), 0, HOURS);
        assertThat(thread.get().isDaemon()).isFalse();
    }

    @Test
    void aTimeoutIsItsOwnTimer() {
        assertThat(timer.newTimeout(NOTHING, 1, HOURS)).isInstanceOf(LoopTimer.class);
    }

    @Test
    void aCancelMakesRoomAtOnce() {
        timer = new NettyTimer(1);
        Timeout only = timer.newTimeout(NOTHING, 1, HOURS);
        assertThatThrownBy(() -> timer.newTimeout(NOTHING, 1, HOURS)).isInstanceOf(RejectedExecutionException.class);
        only.cancel();
        assertThat(pending()).isZero();
        timer.newTimeout(NOTHING, 1, HOURS);
    }

    @Test
    void aLimitBeyondTheLoopsOwnIsAccepted() throws Exception {
        timer = new NettyTimer(Long.MAX_VALUE);
        awaitATimeout();
        assertThat(pending()).isZero();
    }

    @Test
    void aLoopsSettingsChooseTheThreadAndTheErrorHandler() throws Exception {
        CompletableFuture<Throwable> handled = new CompletableFuture<>();
        timer = new NettyTimer(TimerLoop.builder()
                .queue(() -> TimerQueues.create("four-ary-heap"))
                .threadFactory(factory)
                .errorHandler(handled::complete));
        IOException failure = new IOException();
        timer.newTimeout(
                timeout -> {
                    throw failure;
                },
                1,
                MILLISECONDS);
        assertThat(handled.get()).isSameAs(failure);
        assertThat(threads).hasSize(1);
    }

    @Test
    void aCancelWhileStopWaitsForATaskIsStillTold() throws Exception {
        Listener listener = new Listener();
        Timeout far = timer.newTimeout(listener, 1, HOURS);
        CountDownLatch running = new CountDownLatch(1);
        CountDownLatch interrupted = new CountDownLatch(1);
        Semaphore mayReturn = new Semaphore(0);
        timer.newTimeout(
                timeout -> {
                    running.countDown();
                    assertThatThrownBy(mayReturn::acquire).isInstanceOf(InterruptedException.class);
                    interrupted.countDown();
                    mayReturn.acquireUninterruptibly();
                },
                0,
                HOURS);
        running.await();
        var left = CompletableFuture.supplyAsync(timer::stop);
        interrupted.await();
        assertThat(far.cancel()).isTrue();
        mayReturn.release();
        assertThat(left.get()).isEmpty();
        assertThat(listener.told).hasSize(1);
    }
}
