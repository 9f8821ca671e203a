package dev.timerlab.netty;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.TimerQueues;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.TimerLoop;
import dev.timerlab.loop.Waiter;
import dev.timerlab.trace.TraceRecorder;
import io.netty.util.Timeout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    void anExecutorRunsTheTasksAndTheirFailuresAreReported() throws Exception {
        CompletableFuture<Throwable> reported = new CompletableFuture<>();
        timer = new NettyTimer(
                TimerLoop.builder().errorHandler(reported::complete), task -> new Thread(task, "worker").start());
        Timeout set = timer.newTimeout(
                timeout -> {
                    throw new IOException(Thread.currentThread().getName());
                },
                0,
                HOURS);
        assertThat(reported.get()).hasMessage("worker");
        assertThat(set.isExpired()).isTrue();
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
        assertThat(threads).filteredOn(Thread::isAlive).hasSize(1);
    }

    @Test
    void aThreadThatCannotStartRefusesTheTimeoutAndIsTriedAgain() throws Exception {
        AtomicBoolean atLimit = new AtomicBoolean(true);
        timer = new NettyTimer(work -> new Thread(work) {
            @Override
            public synchronized void start() {
                if (atLimit.getAndSet(false)) {
                    throw new OutOfMemoryError("unable to create native thread");
                }
                super.start();
            }
        });
        assertThatThrownBy(() -> timer.newTimeout(NOTHING, 1, HOURS)).isInstanceOf(OutOfMemoryError.class);
        assertThat(pending()).isZero();
        awaitATimeout();
        assertThatThrownBy(() -> new NettyTimer(work -> null)).hasMessageContaining("thread factory");
    }

    @Test
    void whenTheLoopFailsItsTimeoutsAreCancelledAndNewOnesRefused() throws Exception {
        Semaphore fail = new Semaphore(0);
        Waiter broken = new Waiter() {
            @Override
            public boolean await(long deadline) {
                fail.acquireUninterruptibly();
                throw new IllegalStateException("broken");
            }

            @Override
            public void wake() {}
        };
        timer = new NettyTimer(TimerLoop.builder()
                .threadFactory(factory)
                .waiter(clock -> broken)
                .errorHandler(failure -> {}));
        Timeout left = timer.newTimeout(NOTHING, 1, HOURS);
        fail.release();
        threads.get(threads.size() - 1).join();
        assertThat(left.isCancelled()).isTrue();
        assertThatThrownBy(() -> timer.newTimeout(NOTHING, 1, HOURS)).isInstanceOf(IllegalStateException.class);
        assertThat(timer.stop()).containsExactly(left);
    }

    @Test
    void itsSettingsCanBeRecorded(@TempDir Path folder) {
        try (TraceRecorder recorder = TraceRecorder.to(folder.resolve("t.csv"))) {
            timer = new NettyTimer(recorder.wrap(TimerLoop.builder()));
            for (int i = 0; i < 500; i++) {
                timer.newTimeout(NOTHING, 1, HOURS).cancel();
            }
        }
        assertThat(folder.resolve("t.csv")).content().contains(",schedule,t500,", ",cancel,t500,");
    }

    @Test
    @Tag("netty-4.2")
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
