package dev.timerlab.io;

import static dev.timerlab.io.Support.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.loop.TimerLoop;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;

/** One connection on a loop whose clock moves only when the test says, with a record of its callbacks. */
abstract class ConnectionFixture {
    /** More than the kernel's buffers hold. */
    static final byte[] FLOOD = noise(12 << 20);

    static final ConnectionHandler ECHO = Connection::write;
    static final ConnectionHandler CONSUME_NOTHING = (connection, input) -> {};
    static final Duration TIMEOUT = ConnectionLimits.DEFAULT.idleTimeout();

    final BlockingQueue<Throwable> errors = new LinkedBlockingQueue<>();
    final BlockingQueue<CloseReason> closes = new LinkedBlockingQueue<>();
    final CompletableFuture<Connection> opened = new CompletableFuture<>();
    final Semaphore drains = new Semaphore(0);
    final Semaphore inputEnds = new Semaphore(0);
    final ManualClock clock = new ManualClock();
    final IoLoop loop = IoLoop.open(
                    TimerLoop.builder().errorHandler(errors::add).clock(clock), Waiting.SELECTOR)
            .start();
    boolean closeAtEndOfInput = true;
    Socket client;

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

    static void assertFlood(byte[] received) {
        assertThat(Arrays.mismatch(received, FLOOD)).as("first wrong byte").isEqualTo(-1);
    }

    void pass(Duration time) throws Exception {
        clock.advance(loop, time);
    }

    void assertClientSeesAReset() {
        assertThatThrownBy(() -> client.getInputStream().readAllBytes()).isInstanceOf(SocketException.class);
    }

    boolean write(ByteBuffer data) throws Exception {
        return onLoop(connection -> connection.write(data));
    }

    <T> T onLoop(Function<Connection, T> action) throws Exception {
        return opened.thenApplyAsync(action, loop.timers()).get();
    }

    void connect(ConnectionLimits limits, ConnectionHandler reader) throws Exception {
        try (Listener listener = loop.listen(Support.ANY_LOOPBACK_PORT, limits, () -> recording(reader))) {
            client = Support.connect(listener.address());
            opened.get();
        }
    }

    ConnectionHandler recording(ConnectionHandler reader) {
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
