package dev.timerlab.io.echo;

import static dev.timerlab.io.Support.connect;
import static dev.timerlab.io.Support.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.TimerQueues;
import dev.timerlab.io.ConnectionLimits;
import dev.timerlab.io.IoLoop;
import dev.timerlab.io.Listener;
import dev.timerlab.io.ManualClock;
import dev.timerlab.io.Support;
import dev.timerlab.io.Waiting;
import dev.timerlab.loop.TimerLoop;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class EchoServerTest {
    private static final String WAITINGS = "dev.timerlab.io.Support#waitings";

    @ParameterizedTest
    @MethodSource(WAITINGS)
    void aSlowClientThatShutsItsOutputGetsEverythingAndHoldsUpNobody(Waiting waiting) throws Exception {
        byte[] sent = Support.noise(10 << 20);
        try (EchoServer server = start("--heartbeat-ms 600000 --idle-ms 600000 --waiting " + waiting);
                Socket slow = connect(server.address());
                Socket other = connect(server.address())) {
            Future<?> sender = Support.sendAndEnd(slow, sent);
            eventually(() -> slow.getInputStream().available() > 0);
            assertEchoes(other);
            assertThat(Arrays.mismatch(slow.getInputStream().readAllBytes(), sent))
                    .isEqualTo(-1);
            sender.get();
        }
    }

    @ParameterizedTest
    @MethodSource(WAITINGS)
    void aSilentClientGetsHeartbeatsAndIsClosedWhileATalkingOneStays(Waiting waiting) throws Exception {
        ManualClock clock = new ManualClock();
        Duration period = Duration.ofSeconds(25);
        try (IoLoop loop =
                IoLoop.open(TimerLoop.builder().clock(clock), waiting).start()) {
            Listener listener =
                    loop.listen(Support.ANY_LOOPBACK_PORT, ConnectionLimits.DEFAULT, () -> new EchoHandler(period));
            try (Socket talking = connect(listener.address());
                    Socket silent = connect(listener.address())) {
                assertEchoes(silent);
                for (int i = 0; i < 2; i++) {
                    assertEchoes(talking);
                    clock.advance(loop, period);
                    assertThat(silent.getInputStream().read()).isEqualTo(EchoServer.HEARTBEAT);
                }
                clock.advance(loop, Duration.ofSeconds(10));
                assertThat(silent.getInputStream().read()).isEqualTo(-1);
                assertEchoes(talking);
            }
        }
    }

    @Test
    void theIdleOptionClosesASilentClientAndNeverEarly() throws IOException {
        long start = System.nanoTime();
        try (EchoServer server = start("--heartbeat-ms 5 --idle-ms 100");
                Socket silent = connect(server.address())) {
            assertThat(silent.getInputStream().readAllBytes()).asString(UTF_8).matches("\\.*");
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(100));
        }
    }

    @Test
    void aGracefulStopServesAClientThatHasJustConnected() throws Exception {
        try (EchoServer server = start("--loops 2")) {
            try (Socket client = connect(server.address())) {
                server.group().stopWhenIdle();
                assertEchoes(client);
            }
            server.group().whenStopped().get();
        }
    }

    @ParameterizedTest
    @MethodSource(WAITINGS)
    void clientsThatResetLeaveNoTimerOrDescriptor(Waiting waiting) throws Exception {
        Support.assertLeavesNothingOpen(() -> {
            try (EchoServer server = start("--loops 2 --heartbeat-ms 1 --waiting " + waiting)) {
                for (int i = 0; i < 30; i++) {
                    Socket client = connect(server.address());
                    client.getOutputStream().write(new byte[i % 3 * 20_000]);
                    Support.reset(client);
                }
                try (Socket last = connect(server.address())) {
                    assertEchoes(last);
                }
                // The listener's own timer is left.
                eventually(() -> server.group().loops().stream()
                                .mapToInt(loop -> loop.timers().pending())
                                .sum()
                        == 1);
            }
            return null;
        });
    }

    @Test
    void itRunsOnEveryQueue() throws IOException {
        for (String queue : TimerQueues.names()) {
            try (EchoServer server = start("--heartbeat-ms 5 --queue " + queue);
                    Socket client = connect(server.address())) {
                assertEchoes(client);
                assertThat(client.getInputStream().read()).isEqualTo(EchoServer.HEARTBEAT);
            }
        }
    }

    @Test
    void byDefaultItBindsLoopback() {
        assertThat(EchoOptions.parse().address().getAddress().isLoopbackAddress())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "--port 70000, --port must be",
        "--idle-ms 0, --idle-ms must be",
        "--loops two, --loops must be",
        "--waiting poll, selector or timerfd",
        "--queue heap, radix-wheel",
        "--prot 1, unknown option --prot",
        "--loops, needs a value"
    })
    void aBadOptionIsNamed(String options, String message) {
        assertThatThrownBy(() -> start(options))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    static void assertEchoes(Socket client) throws IOException {
        client.getOutputStream().write('x');
        assertEchoed(client);
    }

    static void assertEchoed(Socket client) throws IOException {
        int read;
        do {
            read = client.getInputStream().read();
        } while (read == EchoServer.HEARTBEAT);
        assertThat(read).isEqualTo('x');
    }

    private static EchoServer start(String options) throws IOException {
        return EchoServer.start(EchoOptions.parse(("--port 0 " + options).split(" ", -1)));
    }
}
