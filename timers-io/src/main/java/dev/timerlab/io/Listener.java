package dev.timerlab.io;

import static java.nio.channels.SelectionKey.OP_ACCEPT;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.timerlab.loop.LoopTimer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A listening TCP socket, which turns what it accepts into {@link Connection}s with {@code TCP_NODELAY} set.
 *
 * <p>If accepting fails, as when the process is out of descriptors or memory, it tells the loop's error handler and tries
 * again every 100 ms. It reports no further failure until it has caught up with the clients that were waiting.
 */
public final class Listener implements AutoCloseable {
    /** The system lowers this to its own limit. */
    private static final int BACKLOG = 65_535;

    private static final int ACCEPTS_PER_TURN = 64;
    private static final long RETRY_MILLIS = 100;

    private final IoLoop loop;
    private final ServerSocketChannel server;
    private final InetSocketAddress address;
    private final Supplier<IoLoop> servingLoops;
    private final ConnectionLimits limits;
    private final Supplier<? extends ConnectionHandler> handlers;
    private final Watch watch;
    private final Runnable cleanup = this::release;
    /** Ends the pause after a failure. It is made at once, because by then the loop might refuse a new timer. */
    private final LoopTimer retryTimer;
    /**
     * Makes accepting a client and admitting it to a loop one step. Without it, {@link #close} could return between the
     * two, and a {@code stopWhenIdle} that followed would refuse the client. No callback runs under this lock.
     */
    private final Object acceptLock = new Object();

    private boolean failureReported;

    private Listener(
            IoLoop loop,
            ServerSocketChannel server,
            Supplier<IoLoop> servingLoops,
            ConnectionLimits limits,
            Supplier<? extends ConnectionHandler> handlers)
            throws IOException {
        this.loop = loop;
        this.server = server;
        this.servingLoops = servingLoops;
        this.limits = Objects.requireNonNull(limits, "limits");
        this.handlers = Objects.requireNonNull(handlers, "handlers");
        address = (InetSocketAddress) server.getLocalAddress();
        watch = new Watch(loop, server, (unused, ops) -> acceptBatch());
        retryTimer = loop.timers().reusable(() -> watch.interest(OP_ACCEPT));
    }

    static Listener open(
            IoLoop loop,
            InetSocketAddress address,
            Supplier<IoLoop> servingLoops,
            ConnectionLimits limits,
            Supplier<? extends ConnectionHandler> handlers)
            throws IOException {
        Objects.requireNonNull(address, "address");
        // JDK 17 initializes a class at the first write or close of a socket, which needs two free descriptors. If that
        // fails, no socket can ever be written or closed again, so it is triggered before clients can use them all up.
        SocketChannel.open().close();
        ServerSocketChannel server = ServerSocketChannel.open();
        Listener listener = null;
        try {
            server.bind(address, BACKLOG).configureBlocking(false);
            listener = new Listener(loop, server, servingLoops, limits, handlers);
            loop.listeners.add(listener);
            loop.register(listener.watch);
            loop.cleanups.add(listener.cleanup);
            listener.watch.interest(OP_ACCEPT);
            return listener;
        } catch (Throwable failure) {
            Watch.closeQuietly(server);
            if (listener != null) {
                listener.release();
            }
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

    /**
     * Stops listening, from any thread. Clients that have already connected are still served, even those that were waiting
     * to be accepted. The port is free after the loop's next selection.
     */
    @Override
    public void close() {
        List<SocketConnection> waiting = new ArrayList<>();
        synchronized (acceptLock) {
            if (!server.isOpen()) {
                return;
            }
            acceptBacklog(waiting);
            watch.close();
        }
        try {
            if (!waiting.isEmpty()) {
                loop.timers().execute(() -> waiting.forEach(this::handOver));
            }
        } catch (RejectedExecutionException | OutOfMemoryError cannotServe) {
            waiting.forEach(SocketConnection::discard);
        } finally {
            // Until now, the retry timer has kept a loop that stops when idle from refusing that task.
            release();
        }
    }

    private void release() {
        watch.close();
        loop.listeners.remove(this);
        loop.cleanups.remove(cleanup);
        retryTimer.cancel();
    }

    /** The system completes connections before they are accepted, and resets those still waiting when the socket closes. */
    private void acceptBacklog(List<SocketConnection> accepted) {
        try {
            SocketConnection connection;
            while (accepted.size() < BACKLOG && (connection = accept()) != null) {
                accepted.add(connection);
            }
        } catch (IOException | RejectedExecutionException | OutOfMemoryError cannotServeMore) {
            // There is no later chance to retry, so the remaining clients are reset.
        }
    }

    private void acceptBatch() {
        try {
            for (int accepted = 0; accepted < ACCEPTS_PER_TURN; accepted++) {
                SocketConnection connection = accept();
                if (connection == null) {
                    failureReported = false;
                    return;
                }
                handOver(connection);
            }
        } catch (RejectedExecutionException refused) {
            report(refused);
        } catch (IOException failure) {
            if (pause()) {
                report(new UncheckedIOException("cannot accept on " + address + ": " + failure.getMessage(), failure));
            }
        } catch (OutOfMemoryError failure) {
            if (pause()) {
                loop.timers().dispatch(() -> {
                    throw failure;
                });
            }
        }
    }

    /**
     * Accepts the next client and admits it to a loop, or returns null if there is none.
     *
     * @throws RejectedExecutionException if a running loop takes no more timers; the client has been closed
     */
    private @Nullable SocketConnection accept() throws IOException {
        synchronized (acceptLock) {
            SocketChannel channel;
            while (server.isOpen() && (channel = server.accept()) != null) {
                SocketConnection connection = null;
                try {
                    connection = admit(channel);
                    if (connection != null) {
                        return connection;
                    }
                } finally {
                    if (connection == null) {
                        Watch.closeQuietly(channel);
                    }
                }
            }
            return null;
        }
    }

    /** Returns null if the client has already left or its loop is stopping, neither of which is an error. */
    private @Nullable SocketConnection admit(SocketChannel channel) {
        IoLoop servingLoop = servingLoops.get();
        try {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            return SocketConnection.admit(servingLoop, channel, limits);
        } catch (IOException clientHasLeft) {
            return null;
        } catch (RejectedExecutionException refused) {
            if (servingLoop.timers().isStopping()) {
                return null;
            }
            throw refused;
        }
    }

    /** Makes a connection's handler, on this listener's loop, and has the connection's own loop open it. */
    private void handOver(SocketConnection connection) {
        try {
            loop.timers().dispatch(() -> {
                ConnectionHandler handler = handlers.get();
                try {
                    connection.start(handler);
                } catch (RejectedExecutionException stopping) {
                    // The connection's loop was stopped meanwhile, which is not an error.
                }
            });
        } finally {
            connection.discardUnlessStarted();
        }
    }

    /**
     * Stops watching until the retry timer fires. The socket stays ready while accepting fails, so the loop would
     * otherwise spin. Returns true if this failure is the first of a series, and so should be reported.
     */
    private boolean pause() {
        watch.interest(0);
        boolean first = retryTimer.reset(RETRY_MILLIS, MILLISECONDS) && !failureReported;
        failureReported = true;
        return first;
    }

    /** Gives a failure to the loop's error handler. Throwing it from the watch's handler would close the socket. */
    private void report(RuntimeException failure) {
        loop.timers().dispatch(() -> {
            throw failure;
        });
    }
}
