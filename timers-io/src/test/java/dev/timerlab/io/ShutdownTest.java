package dev.timerlab.io;

import static dev.timerlab.io.Support.ANY_LOOPBACK_PORT;
import static dev.timerlab.io.Support.exchange;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.TimerLoop;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to connections under each way of stopping a loop. */
class ShutdownTest {
    private static final ConnectionLimits LIMITS = ConnectionLimits.DEFAULT;

    private final BlockingQueue<Throwable> errors = new LinkedBlockingQueue<>();
    private final BlockingQueue<CloseReason> closes = new LinkedBlockingQueue<>();
    private final LoopBuilder settings =
            TimerLoop.builder().errorHandler(errors::add).clock(new ManualClock());
    private final List<Socket> clients = new ArrayList<>();

    @AfterEach
    void noErrors() throws IOException {
        for (Socket client : clients) {
            client.close();
        }
        assertThat(errors).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, false", "3, false", "1, true", "3, true"})
    void aGracefulStopServesClientsThatWereJustAcceptedOrStillWaiting(int loops, boolean byHand) throws Exception {
        Semaphore accepted = new Semaphore(0);
        Semaphore mayGoOn = new Semaphore(0);
        try (LoopGroup group = LoopGroup.start(loops, settings, Waiting.SELECTOR)) {
            Listener listener = group.listen(ANY_LOOPBACK_PORT, LIMITS, () -> {
                accepted.release();
                mayGoOn.acquireUninterruptibly();
                return echo(connection -> {});
            });
            try {
                connect(listener.address());
                accepted.acquire();
                connect(listener.address());
                if (byHand) {
                    listener.close();
                    group.loops().forEach(loop -> loop.timers().stopWhenIdle());
                } else {
                    group.stopWhenIdle();
                }
                if (loops == 3) {
                    // The third loop has no client, and its end must not cut off the others.
                    group.loops().get(2).timers().whenStopped().get();
                }
            } finally {
                mayGoOn.release(2);
            }
            for (Socket client : clients) {
                assertThat(exchange(client)).isEqualTo(7);
                client.close();
                assertThat(closes.take()).isEqualTo(CloseReason.PEER_CLOSED);
            }
            group.whenStopped().get();
        }
    }

    @Test
    void aGracefulStopServesASocketThatWasJustAdopted() throws Exception {
        try (IoLoop loop = IoLoop.open(settings, Waiting.SELECTOR)) {
            loop.adopt(connectedChannel(), LIMITS, echo(connection -> {}));
            loop.stopWhenIdle();
            SocketChannel late = connectedChannel();
            assertThatThrownBy(() -> loop.adopt(late, LIMITS, Connection::write))
                    .isInstanceOf(RejectedExecutionException.class);
            assertThat(late.isOpen()).isFalse();
            loop.start();
            assertThat(exchange(clients.get(0))).isEqualTo(7);
            clients.get(0).close();
            assertThat(loop.timers().whenStopped().get()).isEmpty();
            assertThat(closes).containsExactly(CloseReason.PEER_CLOSED);
        }
    }

    @Test
    void stopNowCallsEveryOnCloseOnceAndReportsWhatTheyThrow() throws Exception {
        IllegalStateException failure = new IllegalStateException();
        try (IoLoop loop = IoLoop.open(settings, Waiting.SELECTOR).start()) {
            for (int i = 0; i < 3; i++) {
                loop.adopt(connectedChannel(), LIMITS, echo(connection -> {
                    throw failure;
                }));
                exchange(clients.get(i));
            }
            loop.timers().stopNow();
        }
        assertThat(closes).hasSize(3).containsOnly(CloseReason.LOOP_STOPPED);
        assertThat(errors.poll()).isSameAs(failure);
    }

    @Test
    void aConnectionThatClosedJustBeforeStopNowKeepsItsOnCloseAndItsReason() throws Exception {
        try (IoLoop loop = IoLoop.open(settings, Waiting.SELECTOR)) {
            loop.adopt(connectedChannel(), LIMITS, new RecordingEcho(connection -> {}) {
                @Override
                public void onOpen(Connection connection) {
                    connection.abort();
                    loop.timers().stopNow();
                }
            });
            SocketChannel neverOpened = connectedChannel();
            loop.adopt(neverOpened, LIMITS, echo(connection -> {}));
            loop.run();
            assertThat(closes).containsExactly(CloseReason.ABORTED);
            assertThat(neverOpened.isOpen()).isFalse();
        }
    }

    @Test
    void aChannelClosedBehindTheLoopsBackStillGetsItsOnClose() throws Exception {
        try (IoLoop loop = IoLoop.open(settings, Waiting.SELECTOR).start()) {
            SocketChannel channel = connectedChannel();
            loop.adopt(channel, LIMITS, echo(connection -> {}));
            Support.awaitSelection(loop);
            channel.close();
            Support.awaitSelection(loop);
        }
        assertThat(closes).containsExactly(CloseReason.LOOP_STOPPED);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void whenALoopDiesEveryConnectionOfItsGroupGetsItsOnClose(int loops) throws Exception {
        AtomicBoolean broken = new AtomicBoolean();
        LoopBuilder fragile = settings.clock(() -> {
            if (broken.getAndSet(false)) {
                throw new IllegalStateException("the clock broke");
            }
            return 0;
        });
        try (LoopGroup group = LoopGroup.start(loops, fragile, Waiting.SELECTOR)) {
            Listener listener = group.listen(ANY_LOOPBACK_PORT, LIMITS, () -> echo(connection -> {}));
            for (int i = 0; i < 2; i++) {
                exchange(connect(listener.address()));
            }
            for (IoLoop loop : group.loops()) {
                Support.awaitSelection(loop);
            }
            group.next().timers().execute(() -> broken.set(true));
            group.whenStopped().get();
        }
        assertThat(closes).hasSize(2).containsOnly(CloseReason.LOOP_STOPPED);
        assertThat(errors.poll()).hasMessage("the clock broke");
    }

    private Socket connect(InetSocketAddress address) throws IOException {
        Socket client = Support.connect(address);
        clients.add(client);
        return client;
    }

    /** Returns the server's end of a new client's connection. */
    private SocketChannel connectedChannel() throws IOException {
        try (ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_LOOPBACK_PORT)) {
            connect((InetSocketAddress) server.getLocalAddress());
            return server.accept();
        }
    }

    private ConnectionHandler echo(Consumer<Connection> afterClose) {
        return new RecordingEcho(afterClose);
    }

    private class RecordingEcho implements ConnectionHandler {
        private final Consumer<Connection> afterClose;

        RecordingEcho(Consumer<Connection> afterClose) {
            this.afterClose = afterClose;
        }

        @Override
        public void onRead(Connection connection, ByteBuffer input) {
            connection.write(input);
        }

        @Override
        public void onClose(Connection connection, CloseReason reason, Throwable cause) {
            assertThat(connection.loop().timers().inLoop()).isTrue();
            closes.add(reason);
            afterClose.accept(connection);
        }
    }
}
