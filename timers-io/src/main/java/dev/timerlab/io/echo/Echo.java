package dev.timerlab.io.echo;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.io.CloseReason;
import dev.timerlab.io.Connection;
import dev.timerlab.io.ConnectionHandler;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One client of the echo server. The connection itself sees to back-pressure, half-close and the idle timeout. */
final class Echo implements ConnectionHandler {
    private final long periodNanos;
    private @Nullable LoopTimer heartbeat;

    Echo(Duration period) {
        periodNanos = NANOSECONDS.convert(period);
    }

    @Override
    public void onOpen(Connection connection) {
        heartbeat = connection
                .loop()
                .timers()
                .repeat(() -> beat(connection), periodNanos, periodNanos, NANOSECONDS, Repeat.FIXED_RATE_SKIP);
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
            connection.write(ByteBuffer.wrap(new byte[] {EchoServer.HEARTBEAT}));
        }
    }
}
