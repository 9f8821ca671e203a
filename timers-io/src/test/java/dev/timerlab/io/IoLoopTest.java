package dev.timerlab.io;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.loop.EventLoop;
import dev.timerlab.loop.TimerLoop;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.timerlab.io.Support#waitings")
class IoLoopTest {
    private final BlockingQueue<Throwable> errors = new LinkedBlockingQueue<>();
    private final AtomicLong skipped = new AtomicLong();
    private final IoLoop loop;

    IoLoopTest(Waiting waiting) {
        long origin = System.nanoTime();
        loop = IoLoop.open(
                TimerLoop.builder().errorHandler(errors::add).clock(() -> System.nanoTime() - origin + skipped.get()),
                waiting);
    }

    @AfterEach
    void close() {
        loop.close();
        assertThat(errors).isEmpty();
    }

    @Test
    void aSleepingLoopServesAChannelWatchedFromOutside() throws Exception {
        CompletableFuture.runAsync(() -> {}, loop.start().timers()).get();
        CompletableFuture<List<Object>> seen = new CompletableFuture<>();
        Watch paused = loop.watch(readable(), 0, (watch, ops) -> {
            seen.complete(List.of(ops, loop.timers().inLoop()));
            watch.close();
        });
        Support.awaitSelection(loop);
        assertThat(seen).isNotDone();
        paused.interest(OP_READ);
        assertThat(seen.get()).containsExactly(OP_READ, true);
    }

    @Test
    void floodsOfTimersTasksAndChannelsDoNotStarveEachOther() throws Exception {
        int channels = EventLoop.TURN_LIMIT + 50;
        CountDownLatch eachServedThrice = new CountDownLatch(channels);
        for (int i = 0; i < channels; i++) {
            AtomicInteger served = new AtomicInteger();
            loop.watch(readable(), OP_READ, (watch, ops) -> {
                if (served.incrementAndGet() == 3) {
                    eachServedThrice.countDown();
                }
            });
        }
        TimerLoop timers = loop.timers();
        WaitersTest.rearmForEver(timers);
        resubmitForEver(timers);
        loop.start();
        eachServedThrice.await();
        CompletableFuture<Boolean> fired = new CompletableFuture<>();
        timers.execute(() -> timers.schedule(() -> fired.complete(timers.inLoop()), 1, MILLISECONDS));
        assertThat(fired.get()).isTrue();
    }

    @Test
    void aTurnServesABoundedNumberOfChannels() throws IOException {
        AtomicInteger served = new AtomicInteger();
        for (int i = 0; i < EventLoop.TURN_LIMIT + 50; i++) {
            loop.watch(readable(), OP_READ, (watch, ops) -> served.incrementAndGet());
        }
        loop.timers().execute(loop::stop);
        loop.run();
        assertThat(served).hasValue(EventLoop.TURN_LIMIT);
    }

    @Test
    void aTimerThatFallsDueWaitsForOneSlowChannelOnly() throws IOException {
        AtomicInteger served = new AtomicInteger();
        for (int i = 0; i < 10; i++) {
            loop.watch(readable(), OP_READ, (watch, ops) -> {
                served.incrementAndGet();
                skipped.addAndGet(MILLISECONDS.toNanos(1_000_000));
            });
        }
        loop.timers().schedule(loop::stop, 500_000, MILLISECONDS);
        loop.run();
        assertThat(served).hasValue(1);
    }

    @Test
    void aChannelClosedEarlierInTheTurnIsNotServed() throws IOException {
        List<Watch> watches = new ArrayList<>();
        AtomicInteger served = new AtomicInteger();
        for (int i = 0; i < 2; i++) {
            watches.add(loop.watch(readable(), OP_READ, (watch, ops) -> {
                served.incrementAndGet();
                watches.forEach(Watch::close);
                loop.stop();
            }));
        }
        loop.run();
        assertThat(served).hasValue(1);
    }

    @Test
    void aHandlerThatThrowsLosesItsChannelAndTheLoopCarriesOn() throws Exception {
        IOException failure = new IOException("broken");
        SelectableChannel channel = readable();
        loop.start().watch(channel, OP_READ, (watch, ops) -> {
            throw failure;
        });
        assertThat(errors.take()).hasCause(failure);
        assertThat(CompletableFuture.supplyAsync(channel::isOpen, loop.timers()).get())
                .isFalse();
    }

    @Test
    void watchingAgainReplacesTheHandler() throws IOException {
        List<String> served = new ArrayList<>();
        SelectableChannel channel = readable();
        loop.watch(channel, OP_READ, (watch, ops) -> served.add("old"));
        loop.watch(channel, OP_READ, (watch, ops) -> served.add("new"));
        loop.timers().execute(loop::stop);
        loop.run();
        assertThat(served).containsExactly("new");
    }

    @Test
    void stoppingAtOnceClosesWatchedChannelsAndRefusesMore() throws IOException {
        SelectableChannel watched = readable();
        loop.start().watch(watched, 0, (watch, ops) -> {});
        loop.timers().stopNow();
        loop.close();
        assertThat(watched.isOpen()).isFalse();
        try (SelectableChannel late = readable()) {
            assertThatThrownBy(() -> loop.watch(late, OP_READ, (watch, ops) -> {}))
                    .isInstanceOf(RejectedExecutionException.class);
            assertThatThrownBy(() -> loop.watch(late, OP_WRITE, (watch, ops) -> {}))
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }

    private static void resubmitForEver(TimerLoop timers) {
        if (!timers.isStopping()) {
            timers.execute(() -> resubmitForEver(timers));
        }
    }

    /** A channel that is ready for as long as nobody reads it. */
    private static SelectableChannel readable() throws IOException {
        Pipe pipe = Pipe.open();
        try (Pipe.SinkChannel sink = pipe.sink()) {
            sink.write(ByteBuffer.allocate(1));
        }
        return pipe.source();
    }
}
