package dev.timerlab.io;

import static java.nio.channels.SelectionKey.OP_ACCEPT;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;

/**
 * A listening TCP socket, which turns what it accepts into {@link Connection}s with {@code TCP_NODELAY} set.
 *
 * <p>If accepting fails, as when the process is out of descriptors, it tells the loop's error handler and tries again
 * every 100 ms. It says no more until it has caught up with the clients that were waiting.
 */
public final class Listener implements AutoCloseable {
    /** The system lowers this to its own limit. */
    private static final int BACKLOG = 65_535;

    private static final int ACCEPTS_A_TURN = 64;
    private static final long PAUSE_MILLIS = 100;

    private final IoLoop loop;
    private final ServerSocketChannel server;
    private final InetSocketAddress address;
    private final Supplier<IoLoop> servers;
    private final ConnectionLimits limits;
    private final Supplier<? extends ConnectionHandler> handlers;
    private final Watch watch;
    /** Held from the start, because a loop in trouble may refuse a new timer. */
    private final LoopTimer resume;

    private boolean failing;

    private Listener(
            IoLoop loop,
            ServerSocketChannel server,
            Supplier<IoLoop> servers,
            ConnectionLimits limits,
            Supplier<? extends ConnectionHandler> handlers)
            throws IOException {
        this.loop = loop;
        this.server = server;
        this.servers = servers;
        this.limits = Objects.requireNonNull(limits, "limits");
        this.handlers = Objects.requireNonNull(handlers, "handlers");
        address = (InetSocketAddress) server.getLocalAddress();
        watch = new Watch(loop, server, (unused, ops) -> acceptSome(), this::close);
        resume = loop.timers()
                .repeat(
                        () -> watch.interest(OP_ACCEPT),
                        Long.MAX_VALUE,
                        Long.MAX_VALUE,
                        MILLISECONDS,
                        Repeat.FIXED_DELAY);
    }

    static Listener open(
            IoLoop loop,
            InetSocketAddress address,
            Supplier<IoLoop> servers,
            ConnectionLimits limits,
            Supplier<? extends ConnectionHandler> handlers)
            throws IOException {
        Objects.requireNonNull(address, "address");
        // JDK 17 needs two free descriptors at its first write or close, and without them can never do either again.
        SocketChannel.open().close();
        ServerSocketChannel server = ServerSocketChannel.open();
        try {
            server.bind(address, BACKLOG).configureBlocking(false);
            Listener listener = new Listener(loop, server, servers, limits, handlers);
            loop.register(listener.watch);
            listener.watch.interest(OP_ACCEPT);
            return listener;
        } catch (IOException | RuntimeException failure) {
            Watch.closeQuietly(server);
            throw failure;
        }
    }

    /**
     * Tells where it listens.
     *
     * @return the bound address, with the real port
     */
    public InetSocketAddress address() {
        return address;
    }

    /** Stops accepting, from any thread. Its connections go on, and the port is free after the loop's next selection. */
    @Override
    public void close() {
        watch.close();
        resume.cancel();
    }

    private void acceptSome() {
        try {
            for (int accepted = 0; accepted < ACCEPTS_A_TURN; accepted++) {
                SocketChannel channel = server.accept();
                if (channel == null) {
                    failing = false;
                    return;
                }
                loop.timers().dispatch(() -> handOver(channel));
                if (!channel.isRegistered()) {
                    Watch.closeQuietly(channel);
                }
            }
        } catch (IOException failure) {
            pause(failure);
        }
    }

    private void handOver(SocketChannel channel) {
        ConnectionHandler handler = handlers.get();
        try {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            servers.get().adopt(channel, limits, handler);
        } catch (IOException | RejectedExecutionException gone) {
            // The client has left already, or the loop is stopping: neither is a fault.
        }
    }

    /** The socket stays ready while accepting fails, so watching it would spin. */
    private void pause(IOException failure) {
        watch.interest(0);
        if (resume.reset(PAUSE_MILLIS, MILLISECONDS) && server.isOpen() && !failing) {
            failing = true;
            loop.timers().dispatch(() -> {
                throw new UncheckedIOException("cannot accept on " + address + ": " + failure.getMessage(), failure);
            });
        }
    }
}
