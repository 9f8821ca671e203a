package dev.timerlab.bench.harness.realtime;

import dev.timerlab.bench.result.Metric;
import dev.timerlab.io.Waiting;
import dev.timerlab.io.echo.EchoOptions;
import dev.timerlab.io.echo.EchoServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * Open-loop requests to the echo server, on loopback. The server has the subject's threads. The load has the calling
 * thread, which spins, so that no timer of its own adds to a round trip.
 */
final class EchoScenario {
    private static final int MESSAGE_BYTES = 64;
    private static final byte FILLER = 'x';
    /** Short enough that timers fire between a connection's requests, and do not only move. */
    private static final Duration HEARTBEAT = Duration.ofMillis(200);

    private final Selector selector;
    private final List<Client> clients = new ArrayList<>();
    private final ByteBuffer message = ByteBuffer.allocateDirect(MESSAGE_BYTES);
    private final ByteBuffer input = ByteBuffer.allocateDirect(MESSAGE_BYTES * 256);

    private long[] roundTrips = {};
    private int answered;

    /** A connection, and the intended times of its unanswered requests. */
    private final class Client {
        private final SocketChannel channel;
        private final Queue<Long> unanswered = new ArrayDeque<>();
        private int echoed;

        Client(InetSocketAddress server) throws IOException {
            channel = SocketChannel.open(server).setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
        }

        void send(long intended) throws IOException {
            unanswered.add(intended);
            if (channel.write(message.clear()) < MESSAGE_BYTES) {
                throw new IOException("the server has stopped reading");
            }
        }

        void receive() {
            try {
                if (channel.read(input.clear()) < 0) {
                    throw new IOException("the server closed a connection");
                }
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
            long now = System.nanoTime();
            for (input.flip(); input.hasRemaining(); ) {
                byte got = input.get();
                if (got != FILLER && got != EchoServer.HEARTBEAT) {
                    throw new IllegalStateException("the server sent a byte that it was never sent");
                }
                if (got == FILLER && ++echoed % MESSAGE_BYTES == 0) {
                    roundTrips[answered++] = now - unanswered.remove();
                }
            }
        }
    }

    private EchoScenario(Selector selector) {
        this.selector = selector;
        while (message.hasRemaining()) {
            message.put(FILLER);
        }
    }

    static Map<Metric, Double> measure(RealTimeJob job, CpuMeter meter) throws IOException {
        EchoOptions options = new EchoOptions(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                1,
                job.subject(),
                Waiting.SELECTOR,
                HEARTBEAT,
                Duration.ofSeconds(RealTimeJob.TIMEOUT_SECONDS));
        try (Selector selector = Selector.open();
                EchoServer server = EchoServer.start(options)) {
            EchoScenario load = new EchoScenario(selector);
            for (int i = 0; i < job.load().connections(); i++) {
                load.clients.add(load.new Client(server.address()));
            }
            load.pass(job, job.warmUpMillis());
            CpuMeter.Reading before = meter.read();
            load.pass(job, job.measureMillis());
            Map<Metric, Double> figures = meter.since(before);
            figures.keySet().retainAll(List.of(Metric.TIMER_CPU, Metric.TIMER_WAKEUPS_PER_S));
            figures.putAll(OpenLoop.percentiles(load.roundTrips));
            return figures;
        }
    }

    private void pass(RealTimeJob job, int millis) throws IOException {
        SplittableRandom random = new SplittableRandom(job.seed());
        long[] arrivals = OpenLoop.arrivals(random, job.load().requestsPerSecond(), millis);
        Consumer<SelectionKey> receive = key -> ((Client) key.attachment()).receive();
        roundTrips = new long[arrivals.length];
        answered = 0;
        long start = System.nanoTime();
        for (int sent = 0; answered < arrivals.length; ) {
            if (sent < arrivals.length && System.nanoTime() - start >= arrivals[sent]) {
                clients.get(random.nextInt(clients.size())).send(start + arrivals[sent++]);
            }
            selector.selectNow(receive);
        }
    }
}
