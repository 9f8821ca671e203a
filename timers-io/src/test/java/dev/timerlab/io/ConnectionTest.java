package dev.timerlab.io;

import static dev.timerlab.io.Support.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest extends ConnectionFixture {
    @Test
    void aSlowReaderPausesTheReadingAndAfterItsHalfCloseGetsEverything() throws Exception {
        connect(ConnectionLimits.DEFAULT, ECHO);
        Future<?> sender = Support.sendAndEnd(client, FLOOD);
        eventually(() -> onLoop(Connection::buffered) > ConnectionLimits.DEFAULT.highWaterMark());
        Support.awaitSelection(loop);
        assertThat(onLoop(Connection::buffered)).isLessThanOrEqualTo(128 * 1024);
        assertFlood(client.getInputStream().readAllBytes());
        sender.get();
        assertThat(closes.take()).isEqualTo(CloseReason.PEER_CLOSED);
    }

    @Test
    void oneWriteOfAnySizeIsSentAndThenItAsksForMore() throws Exception {
        connect(ConnectionLimits.DEFAULT, CONSUME_NOTHING);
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
        connect(ConnectionLimits.DEFAULT, CONSUME_NOTHING);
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
        connect(new ConnectionLimits(Duration.ofDays(1), 10, 100), CONSUME_NOTHING);
        client.getOutputStream().write(new byte[101]);
        assertThat(closes.take()).isEqualTo(CloseReason.OVERFLOW);
    }

    @Test
    void closingLosesNoOutputThoughThePeerIsStillSending() throws Exception {
        connect(ConnectionLimits.DEFAULT, CONSUME_NOTHING);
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
        pass(TIMEOUT);
        assertThat(closes.take()).isEqualTo(CloseReason.CLOSED);
    }

    @Test
    void aHandlerMayAnswerLongAfterTheEndOfInput() throws Exception {
        closeAtEndOfInput = false;
        connect(ConnectionLimits.DEFAULT, CONSUME_NOTHING);
        client.shutdownOutput();
        inputEnds.acquire();
        assertThat(write(UTF_8.encode("answer"))).isTrue();
        assertThat(client.getInputStream().readNBytes(6)).asString(UTF_8).isEqualTo("answer");
        loop.timers().execute(opened.get()::abort);
        assertThat(closes.take()).isEqualTo(CloseReason.ABORTED);
        assertThat(inputEnds.availablePermits()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void requestsLeftBecauseOfBackPressureAreAllAnswered(boolean halfClose) throws Exception {
        int answer = FLOOD.length / 96;
        connect(ConnectionLimits.DEFAULT, (connection, input) -> {
            boolean more = true;
            while (more && input.hasRemaining()) {
                more = connection.write(ByteBuffer.wrap(FLOOD, input.get() * answer, answer));
            }
        });
        byte[] requests = new byte[96];
        for (int i = 0; i < requests.length; i++) {
            requests[i] = (byte) i;
        }
        client.getOutputStream().write(requests);
        if (halfClose) {
            client.shutdownOutput();
        }
        assertFlood(client.getInputStream().readNBytes(FLOOD.length));
        client.close();
        assertThat(closes.take()).isEqualTo(CloseReason.PEER_CLOSED);
    }

    @Test
    void theEndOfInputWaitsForLeftoverInputWhoseAnswersAreBuffered() throws Exception {
        int answer = FLOOD.length / 2;
        // Reading never pauses under these limits, and the handler takes one request per call.
        ConnectionLimits roomy =
                ConnectionLimits.DEFAULT.withMaxBuffered(1 << 28).withHighWaterMark(1 << 28);
        connect(roomy, (connection, input) -> {
            if (connection.buffered() == 0) {
                connection.write(ByteBuffer.wrap(FLOOD, input.get() * answer, answer));
            }
        });
        client.getOutputStream().write(new byte[] {0, 1});
        client.shutdownOutput();
        Support.awaitSelection(loop);
        assertFlood(client.getInputStream().readAllBytes());
        assertThat(closes.take()).isEqualTo(CloseReason.PEER_CLOSED);
        assertThat(inputEnds.availablePermits()).isOne();
    }

    @Test
    void atTheEndOfInputLeftoversAreOfferedUntilNoneIsConsumed() throws Exception {
        connect(ConnectionLimits.DEFAULT, (connection, input) -> {
            if (input.remaining() >= 2) {
                connection.write(ByteBuffer.wrap(new byte[] {input.get(), input.get()}));
            }
        });
        client.getOutputStream().write("aabbccd".getBytes(UTF_8));
        client.shutdownOutput();
        assertThat(client.getInputStream().readAllBytes()).asString(UTF_8).isEqualTo("aabbcc");
        assertThat(closes.take()).isEqualTo(CloseReason.PEER_CLOSED);
    }

    @ParameterizedTest
    @EnumSource(names = {"ABORTED", "OVERFLOW", "HANDLER_FAILED", "LOOP_STOPPED"})
    void droppedOutputEndsInAResetAndNotInACleanEndOfStream(CloseReason reason) throws Exception {
        connect(ConnectionLimits.DEFAULT, (connection, input) -> {
            connection.write(ByteBuffer.wrap(FLOOD));
            switch (reason) {
                case ABORTED -> connection.abort();
                case OVERFLOW -> connection.write(ByteBuffer.wrap(FLOOD));
                case LOOP_STOPPED -> loop.stop();
                default -> throw new IllegalStateException();
            }
        });
        client.getOutputStream().write(1);
        assertThat(closes.take()).isEqualTo(reason);
        assertClientSeesAReset();
        if (reason == CloseReason.HANDLER_FAILED) {
            assertThat(errors.take()).isInstanceOf(IllegalStateException.class);
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a mapped file cannot be deleted")
    void aWriteThatCannotBeBufferedEndsTheConnectionAndLeavesNoGap(@TempDir Path folder) throws Exception {
        connect(ConnectionLimits.DEFAULT.withMaxBuffered(1 << 28), CONSUME_NOTHING);
        write(ByteBuffer.wrap(FLOOD));
        // No array can hold this on top of what is buffered. The file is sparse, and is never read.
        try (FileChannel file = FileChannel.open(folder.resolve("huge"), CREATE, READ, WRITE)) {
            ByteBuffer huge = file.map(FileChannel.MapMode.READ_WRITE, 0, Integer.MAX_VALUE);
            assertThatThrownBy(() -> write(huge)).hasCauseInstanceOf(ArithmeticException.class);
        }
        assertThat(closes.take()).isEqualTo(CloseReason.IO_ERROR);
        assertClientSeesAReset();
    }

    @Test
    void aResetClosesItWithoutTroublingTheErrorHandler() throws Exception {
        connect(ConnectionLimits.DEFAULT, CONSUME_NOTHING);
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
        assertThatThrownBy(() -> ConnectionLimits.DEFAULT.withIdleTimeout(Duration.ZERO))
                .hasMessageContaining("above 0");
        assertThatThrownBy(() -> new ConnectionLimits(Duration.ofDays(1), 2, 1)).hasMessageContaining("2 and 1");
    }
}
