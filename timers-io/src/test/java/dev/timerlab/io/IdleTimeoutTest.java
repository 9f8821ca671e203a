package dev.timerlab.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class IdleTimeoutTest extends ConnectionFixture {
    private static final Duration MOST_OF_TIMEOUT = TIMEOUT.multipliedBy(2).dividedBy(3);

    @Test
    void aDownloadThatIsNeverBufferedStaysOpenUntilItPauses() throws Exception {
        connect(ConnectionLimits.DEFAULT, CONSUME_NOTHING);
        for (int i = 0; i < 8; i++) {
            pass(MOST_OF_TIMEOUT);
            assertThat(write(ByteBuffer.allocate(100))).isTrue();
            assertThat(client.getInputStream().readNBytes(100)).hasSize(100);
        }
        pass(TIMEOUT.minusNanos(1));
        assertThat(closes).isEmpty();
        pass(Duration.ofNanos(1));
        assertThat(closes.take()).isEqualTo(CloseReason.IDLE);
        assertThat(client.getInputStream().read()).isEqualTo(-1);
    }

    @Test
    void heartbeatsAndEmptyWritesDoNotKeepASilentPeerAlive() throws Exception {
        connect(ConnectionLimits.DEFAULT, CONSUME_NOTHING);
        pass(MOST_OF_TIMEOUT);
        boolean open = onLoop(connection -> connection.writeHeartbeat(ByteBuffer.allocate(1)));
        assertThat(open).isTrue();
        write(ByteBuffer.allocate(0));
        pass(MOST_OF_TIMEOUT);
        assertThat(closes.take()).isEqualTo(CloseReason.IDLE);
        assertThat(client.getInputStream().readAllBytes()).hasSize(1);
    }

    @Test
    void aPeerThatStopsReadingTimesOutThoughWritesGoOnAndSeesAReset() throws Exception {
        connect(ConnectionLimits.DEFAULT.withMaxBuffered(1 << 28), CONSUME_NOTHING);
        write(ByteBuffer.wrap(FLOOD));
        // The first checks still find room in the kernel's buffers.
        for (int i = 0; i < 200 && closes.isEmpty(); i++) {
            write(ByteBuffer.allocate(1));
            pass(MOST_OF_TIMEOUT);
        }
        assertThat(closes.poll()).isEqualTo(CloseReason.IDLE);
        assertClientSeesAReset();
    }

    @Test
    void aSilentPeerThatKeepsReadingSlowlyDoesNotTimeOut() throws Exception {
        connect(ConnectionLimits.DEFAULT, CONSUME_NOTHING);
        write(ByteBuffer.wrap(FLOOD));
        for (int i = 0; i < 8; i++) {
            client.getInputStream().skipNBytes(512 * 1024);
            pass(MOST_OF_TIMEOUT);
        }
        assertThat(closes).isEmpty();
        assertThat(onLoop(Connection::buffered)).isPositive();
        client.getInputStream().skipNBytes(FLOOD.length - 8 * 512 * 1024);
        pass(TIMEOUT);
        assertThat(closes.take()).isEqualTo(CloseReason.IDLE);
    }

    @Test
    void inputThatCameWhileTheLoopWasStalledCountsAsActivity() throws Exception {
        try (ServerSocketChannel server = ServerSocketChannel.open().bind(Support.ANY_LOOPBACK_PORT);
                Selector arrival = Selector.open()) {
            client = Support.connect((InetSocketAddress) server.getLocalAddress());
            SocketChannel channel = server.accept();
            loop.adopt(channel, ConnectionLimits.DEFAULT, recording(ECHO));
            channel.register(arrival, SelectionKey.OP_READ);
            FutureTask<Integer> stall = new FutureTask<>(() -> {
                client.getOutputStream().write(7);
                clock.jump(TIMEOUT);
                return arrival.select();
            });
            loop.timers().execute(stall);
            assertThat(stall.get()).isOne();
        }
        assertThat(client.getInputStream().read()).isEqualTo(7);
        assertThat(Support.exchange(client)).isEqualTo(7);
        pass(TIMEOUT);
        assertThat(closes.take()).isEqualTo(CloseReason.IDLE);
    }
}
