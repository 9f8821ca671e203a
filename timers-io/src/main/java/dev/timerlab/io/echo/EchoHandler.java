package dev.timerlab.io.echo;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.io.CloseReason;
import dev.timerlab.io.Connection;
import dev.timerlab.io.ConnectionHandler;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** One client of the echo server. The connection itself handles back-pressure, half-close and the idle timeout. */
final class EchoHandler implements ConnectionHandler {
    private final long periodNanos;
    private @Nullable LoopTimer heartbeat;

    EchoHandler(Duration period) {
        periodNanos = NANOSECONDS.convert(period);
    }

    @Override
    public void onOpen(Connection connection) {
        try {
            heartbeat = connection
                    .loop()
                    .timers()
                    .repeat(() -> beat(connection), periodNanos, periodNanos, NANOSECONDS, Repeat.FIXED_RATE_SKIP);
        } catch (RejectedExecutionException stopping) {
            // A loop that is stopping gracefully takes no new timers. Its last clients are served without heartbeats.
        }
    }

    @Override
    public void onRead(Connection connection, ByteBuffer input) {
        connection.write(input);
        if (heartbeat != null) {
            heartbeat.reset(periodNanos, NANOSECONDS);
        }
    }

    @Override
    public void onClose(Connection connection, CloseReason reason, @Nullable Throwable cause) {
        if (heartbeat != null) {
            heartbeat.cancel();
        }
    }

    private static void beat(Connection connection) {
        if (connection.buffered() == 0) {
            connection.writeHeartbeat(ByteBuffer.wrap(new byte[] {EchoServer.HEARTBEAT}));
        }
    }
}
