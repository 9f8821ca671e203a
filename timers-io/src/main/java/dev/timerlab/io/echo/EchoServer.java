package dev.timerlab.io.echo;

import dev.timerlab.TimerQueues;
import dev.timerlab.io.ConnectionLimits;
import dev.timerlab.io.IoLoop;
import dev.timerlab.io.Listener;
import dev.timerlab.io.LoopGroup;
import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.TimerLoop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * Sends back whatever its clients send. A quiet client gets heartbeats, and is closed if it stays quiet. So each
 * connection holds two timers, and each read moves both.
 *
 * <p>SIGINT or SIGTERM stops it with status 0. If it cannot start, it says why and exits with 2. {@link #start} runs it inside
 * another program.
 */
public final class EchoServer implements AutoCloseable {
    /** The byte that a heartbeat puts into the stream. */
    public static final byte HEARTBEAT = '.';

    private final LoopGroup group;
    private final Listener listener;

    private EchoServer(LoopGroup group, Listener listener) {
        this.group = group;
        this.listener = listener;
    }

    /**
     * Starts a server.
     *
     * @param options its settings
     * @return the server, already listening
     * @throws IOException if the address cannot be bound
     */
    public static EchoServer start(EchoOptions options) throws IOException {
        ConnectionLimits limits = ConnectionLimits.DEFAULT.withIdleTimeout(options.idleTimeout());
        LoopBuilder settings = TimerLoop.builder().queue(() -> TimerQueues.create(options.queue()));
        LoopGroup group = LoopGroup.start(options.loops(), settings, options.waiting());
        try {
            return new EchoServer(
                    group, group.listen(options.address(), limits, () -> new EchoHandler(options.heartbeat())));
        } catch (IOException failure) {
            group.close();
            throw new IOException(
                    "cannot listen on " + hostAndPort(options.address()) + ": " + failure.getMessage(), failure);
        } catch (RuntimeException | Error failure) {
            group.close();
            throw failure;
        }
    }

    /**
     * Prints {@code listening on HOST:PORT}, and serves until SIGINT or SIGTERM. It exits with 2 if it cannot start.
     *
     * @param args as {@link EchoOptions#parse} takes them, or {@code --help}
     */
    public static void main(String[] args) {
        if (List.of(args).contains("--help")) {
            System.out.println(EchoOptions.USAGE);
            return;
        }
        try (EchoServer server = start(EchoOptions.parse(args))) {
            IoLoop first = server.group.loops().get(0);
            first.onSignal("INT", server.group::stop);
            first.onSignal("TERM", server.group::stop);
            System.out.println("listening on " + hostAndPort(server.address()));
            server.group.whenStopped().join();
            System.out.println("stopped");
        } catch (IOException | UncheckedIOException | IllegalArgumentException | UnsupportedOperationException e) {
            System.err.println("echo server: " + e.getMessage() + " (--help lists the options)");
            System.exit(2);
        }
    }

    /**
     * Tells where it listens.
     *
     * @return the bound address, with the real port
     */
    public InetSocketAddress address() {
        return listener.address();
    }

    /**
     * Gives the loops, to look at or to put timers of your own on.
     *
     * @return the running group
     */
    public LoopGroup group() {
        return group;
    }

    /** Closes every connection, and waits for the loops to end. */
    @Override
    public void close() {
        group.close();
    }

    private static String hostAndPort(InetSocketAddress address) {
        return address.getHostString() + ":" + address.getPort();
    }
}
