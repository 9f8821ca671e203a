package dev.timerlab.io;

import static dev.timerlab.io.Support.eventually;
import static dev.timerlab.io.Support.noise;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.loop.Repeat;
import dev.timerlab.loop.TimerLoop;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConnectionTest {
    /** More than the kernel's buffers hold. */
    private static final byte[] FLOOD = noise(12 << 20);

    private static final ConnectionHandler ECHO = Connection::write;
    private static final ConnectionHandler HOARD = (connection, input) -> {};
    private static final ConnectionLimits SHORT_IDLE = ConnectionLimits.DEFAULT.withIdleTimeout(Duration.ofMillis(100));

    private final BlockingQueue<Throwable> errors = new LinkedBlockingQueue<>();
    private final BlockingQueue<CloseReason> closes = new LinkedBlockingQueue<>();
    private final CompletableFuture<Connection> opened = new CompletableFuture<>();
    private final Semaphore drains = new Semaphore(0);
    private final Semaphore inputEnds = new Semaphore(0);
    private final AtomicLong skipped = new AtomicLong(-System.nanoTime());
    private final IoLoop loop = IoLoop.open(
                    TimerLoop.builder().errorHandler(errors::add).clock(() -> System.nanoTime() + skipped.get()),
                    Waiting.SELECTOR)
            .start();
    private boolean closeAtEndOfInput = true;
    private Socket client;

    @AfterEach
    void closesOnceAndLeavesNoTimer() throws IOException {
        loop.close();
        if (client != null) {
            client.close();
        }
        assertThat(closes).isEmpty();
        assertThat(errors).isEmpty();
        assertThat(loop.timers().whenStopped().join()).isEmpty();
    }

    @Test
    void aSlowReaderPausesTheReadingAndAfterItsHalfCloseGetsEverything() throws Exception {
        connect(ConnectionLimits.DEFAULT, ECHO);
        Future<?> sender = Support.sendAndEnd(client, FLOOD);
        eventually(() -> onLoop(Connection::buffered) > ConnectionLimits.DEFAULT.highWaterMark());
        Thread.sleep(50);
        assertThat(onLoop(Connection::buffered)).isLessThanOrEqualTo(128 * 1024);
        assertFlood(client.getInputStream().readAllBytes());
        sender.get();
        assertThat(closes.take()).isEqualTo(CloseReason.PEER_CLOSED);
    }

    @Test
    void oneWriteOfAnySizeIsSentAndThenItAsksForMore() throws Exception {
        connect(ConnectionLimits.DEFAULT, HOARD);
        ByteBuffer data = ByteBuffer.wrap(FLOOD);
        assertThat(write(data)).isFalse();
        assertThat(data.remaining()).isZero();
        assertFlood(client.getInputStream().readNBytes(FLOOD.length));
        drains.acquire();
        assertThat(write(ByteBuffer.allocate(1))).isTrue();
        loop.close();
        assertThat(closes.take()).isEqualTo(CloseReason.LOOP_STOPPED);
    }

    @Test
    void aWriterThatIgnoresThePushBackOverflows() throws Exception {
        connect(ConnectionLimits.DEFAULT, HOARD);
        List<CloseReason> duringTheWrites = onLoop(connection -> {
            for (int i = 0; i < 1000; i++) {
                connection.write(ByteBuffer.wrap(FLOOD, 0, 1 << 16));
            }
            return List.copyOf(closes);
        });
        assertThat(duringTheWrites).isEmpty();
        assertThat(closes.take()).isEqualTo(CloseReason.OVERFLOW);
        assertThat(onLoop(Connection::buffered)).isZero();
    }

    @Test
    void unconsumedInputComesAgainSoFramesArriveWhole() throws Exception {
        int frame = 3 << 15;
        connect(ConnectionLimits.DEFAULT, (connection, input) -> {
            for (; input.remaining() >= frame; input.position(input.position() + frame)) {
                connection.write(input.slice(input.position(), frame));
            }
        });
        Future<?> sender = Support.sendAndEnd(client, FLOOD);
        assertFlood(client.getInputStream().readAllBytes());
        sender.get();
        assertThat(closes.take()).isEqualTo(CloseReason.PEER_CLOSED);
    }

    @Test
    void inputThatIsNeverConsumedOverflows() throws Exception {
        connect(new ConnectionLimits(Duration.ofDays(1), 10, 100), HOARD);
        client.getOutputStream().write(new byte[101]);
        assertThat(closes.take()).isEqualTo(CloseReason.OVERFLOW);
    }

    @Test
    void closingLosesNoOutputThoughThePeerIsStillSending() throws Exception {
        connect(ConnectionLimits.DEFAULT, HOARD);
        boolean takenAfterClose = onLoop(connection -> {
            connection.write(ByteBuffer.wrap(FLOOD));
            connection.close();
            return connection.write(UTF_8.encode("late"));
        });
        assertThat(takenAfterClose).isFalse();
        client.getOutputStream().write(FLOOD);
        ByteArrayOutputStream received = new ByteArrayOutputStream();
        for (int i = 0; i <= FLOOD.length >> 16; i++) {
            received.write(client.getInputStream().readNBytes(1 << 16));
            client.getOutputStream().write(1);
        }
        assertFlood(received.toByteArray());
        client.close();
        assertThat(closes.take()).isEqualTo(CloseReason.CLOSED);
    }

    @Test
    void aPeerThatNeverEndsDoesNotHoldUpACloseForEver() throws Exception {
        connect(ConnectionLimits.DEFAULT, (connection, input) -> connection.close());
        client.getOutputStream().write(1);
        assertThat(client.getInputStream().read()).isEqualTo(-1);
        passIdleTimeout(() -> null);
        assertThat(closes.take()).isEqualTo(CloseReason.CLOSED);
    }

    @Test
    void aHandlerMayAnswerLongAfterTheEndOfInput() throws Exception {
        closeAtEndOfInput = false;
        connect(ConnectionLimits.DEFAULT, HOARD);
        client.shutdownOutput();
        inputEnds.acquire();
        assertThat(write(UTF_8.encode("answer"))).isTrue();
        assertThat(client.getInputStream().readNBytes(6)).asString(UTF_8).isEqualTo("answer");
        loop.timers().execute(opened.get()::abort);
        assertThat(closes.take()).isEqualTo(CloseReason.ABORTED);
        assertThat(inputEnds.availablePermits()).isZero();
    }

    @Test
    void itsOwnWritesDoNotKeepASilentPeerAlive() throws Exception {
        connect(SHORT_IDLE, HOARD);
        Connection connection = opened.get();
        var beat = loop.timers()
                .repeat(
                        () -> connection.write(ByteBuffer.allocate(1)),
                        0,
                        5,
                        TimeUnit.MILLISECONDS,
                        Repeat.FIXED_DELAY);
        assertThat(closes.take()).isEqualTo(CloseReason.IDLE);
        beat.cancel();
    }

    @Test
    void aPeerThatStopsReadingTimesOut() throws Exception {
        connect(SHORT_IDLE, HOARD);
        write(ByteBuffer.wrap(FLOOD));
        assertThat(closes.take()).isEqualTo(CloseReason.IDLE);
    }

    @Test
    void aSilentPeerThatKeepsReadingSlowlyDoesNotTimeOut() throws Exception {
        connect(ConnectionLimits.DEFAULT, HOARD);
        write(ByteBuffer.wrap(FLOOD));
        for (int i = 0; i < 8; i++) {
            client.getInputStream().skipNBytes(512 * 1024);
            passIdleTimeout(() -> null);
        }
        assertThat(closes).isEmpty();
        assertThat(onLoop(Connection::buffered)).isPositive();
        client.getInputStream().skipNBytes(FLOOD.length - 8 * 512 * 1024);
        passIdleTimeout(() -> null);
        assertThat(closes.take()).isEqualTo(CloseReason.IDLE);
    }

    @Test
    void inputThatCameWhileTheLoopWasStalledCountsAsActivity() throws Exception {
        connect(ConnectionLimits.DEFAULT, ECHO);
        passIdleTimeout(() -> {
            client.getOutputStream().write(7);
            Thread.sleep(20);
            return null;
        });
        assertThat(client.getInputStream().read()).isEqualTo(7);
        passIdleTimeout(() -> null);
        assertThat(closes.take()).isEqualTo(CloseReason.IDLE);
    }

    @Test
    void aResetClosesItWithoutTroublingTheErrorHandler() throws Exception {
        connect(ConnectionLimits.DEFAULT, HOARD);
        write(ByteBuffer.wrap(FLOOD));
        Support.reset(client);
        assertThat(closes.take()).isEqualTo(CloseReason.IO_ERROR);
    }

    @Test
    void aHandlerThatThrowsClosesItAndIsReported() throws Exception {
        IllegalStateException failure = new IllegalStateException();
        connect(ConnectionLimits.DEFAULT, (connection, input) -> {
            throw failure;
        });
        client.getOutputStream().write(1);
        assertThat(closes.take()).isEqualTo(CloseReason.HANDLER_FAILED);
        assertThat(errors.take()).isSameAs(failure);
    }

    @Test
    void anOutgoingSocketCanBeAdopted() throws Exception {
        Listener listener = loop.listen(Support.ANY_LOOPBACK_PORT, ConnectionLimits.DEFAULT, () -> ECHO);
        loop.adopt(SocketChannel.open(listener.address()), ConnectionLimits.DEFAULT, recording((connection, input) -> {
            assertThat(input.get()).isEqualTo((byte) 'x');
            connection.close();
        }));
        write(UTF_8.encode("x"));
        assertThat(closes.take()).isEqualTo(CloseReason.CLOSED);
        assertThat(opened.get().remoteAddress()).isEqualTo(listener.address());
        assertThatThrownBy(opened.get()::close).hasMessageContaining("loop's thread");

        SocketChannel unconnected = SocketChannel.open();
        assertThatThrownBy(() -> loop.adopt(unconnected, ConnectionLimits.DEFAULT, ECHO))
                .isInstanceOf(NotYetConnectedException.class);
        assertThat(unconnected.isOpen()).isFalse();
    }

    @Test
    void limitsThatMakeNoSenseAreRefused() {
        assertThatThrownBy(() -> SHORT_IDLE.withIdleTimeout(Duration.ZERO)).hasMessageContaining("above 0");
        assertThatThrownBy(() -> new ConnectionLimits(Duration.ofDays(1), 2, 1)).hasMessageContaining("2 and 1");
    }

    private static void assertFlood(byte[] received) {
        assertThat(Arrays.mismatch(received, FLOOD)).as("first wrong byte").isEqualTo(-1);
    }

    /** Stalls the loop for longer than the default timeout, on its own clock, and waits until it has caught up. */
    private void passIdleTimeout(Callable<?> meanwhile) throws Exception {
        FutureTask<?> stall = new FutureTask<>(meanwhile);
        CountDownLatch caughtUp = new CountDownLatch(1);
        loop.timers().execute(() -> {
            stall.run();
            skipped.addAndGet(TimeUnit.MINUTES.toNanos(2));
            loop.timers().schedule(caughtUp::countDown, 0, TimeUnit.SECONDS);
        });
        caughtUp.await();
        stall.get();
    }

    private boolean write(ByteBuffer data) throws Exception {
        return onLoop(connection -> connection.write(data));
    }

    private <T> T onLoop(Function<Connection, T> action) throws Exception {
        return opened.thenApplyAsync(action, loop.timers()).get();
    }

    private void connect(ConnectionLimits limits, ConnectionHandler reader) throws Exception {
        try (Listener listener = loop.listen(Support.ANY_LOOPBACK_PORT, limits, () -> recording(reader))) {
            client = Support.connect(listener.address());
            opened.get();
        }
    }

    private ConnectionHandler recording(ConnectionHandler reader) {
        return new ConnectionHandler() {
            @Override
            public void onOpen(Connection connection) {
                opened.complete(connection);
            }

            @Override
            public void onRead(Connection connection, ByteBuffer input) {
                reader.onRead(connection, input);
            }

            @Override
            public void onDrain(Connection connection) {
                drains.release();
            }

            @Override
            public void onEndOfInput(Connection connection) {
                inputEnds.release();
                if (closeAtEndOfInput) {
                    ConnectionHandler.super.onEndOfInput(connection);
                }
            }

            @Override
            public void onClose(Connection connection, CloseReason reason, Throwable cause) {
                assertThat(cause != null)
                        .isEqualTo(reason == CloseReason.IO_ERROR || reason == CloseReason.HANDLER_FAILED);
                closes.add(reason);
            }
        };
    }
}
