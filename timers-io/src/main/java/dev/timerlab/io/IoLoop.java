package dev.timerlab.io;

import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.TimerLoop;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * A {@link TimerLoop} that also serves channels and signals, all on its one thread. Timers, tasks and channels each get
 * a bounded share of a turn: at most 256 channels are served, and those that a due timer holds up go first in the next turn.
 *
 * <p>Any thread may call these methods, before or after the loop starts. A loop that has stopped refuses new work with a
 * {@link RejectedExecutionException}. However it stops, it closes every channel that it watches, calls {@link
 * ConnectionHandler#onClose} for every open connection, and restores the earlier handlers of its signals.
 */
public final class IoLoop implements AutoCloseable {
    private static final int READ_BYTES = 64 * 1024;

    /** The loop's connections share this buffer for reading, so an idle one needs none of its own. */
    final ByteBuffer readBuffer = ByteBuffer.allocateDirect(READ_BYTES);

    final Cleanups cleanups = new Cleanups();
    /** The listeners that are open. */
    final Set<Listener> listeners = ConcurrentHashMap.newKeySet();

    private final SelectorWaiter waiter;
    private final TimerLoop timers;

    private IoLoop(LoopBuilder settings, Waiting waiting) {
        // The waiter needs the loop's clock, so only the builder can make it, but this class needs it too.
        AtomicReference<SelectorWaiter> created = new AtomicReference<>();
        try {
            timers = settings.waiter(clock -> {
                        created.set(new SelectorWaiter(clock, waiting, this::runCleanups));
                        return created.get();
                    })
                    .build();
        } catch (Throwable failure) {
            SelectorWaiter unused = created.get();
            if (unused != null) {
                unused.close();
            }
            throw failure;
        }
        waiter = Objects.requireNonNull(created.get());
    }

    /**
     * Makes a loop with the default settings and {@link Waiting#SELECTOR}.
     *
     * @return a loop to {@link #start} or {@link #run}
     */
    public static IoLoop open() {
        return open(TimerLoop.builder(), Waiting.SELECTOR);
    }

    /**
     * Makes a loop.
     *
     * @param settings its queue, error handler and so on; their waiter is not used, and their clock must be real
     * @param waiting how it waits for timers
     * @return a loop to {@link #start} or {@link #run}
     * @throws UnsupportedOperationException with the cause, if that way of waiting cannot work here
     * @throws java.io.UncheckedIOException if the process is out of descriptors
     */
    public static IoLoop open(LoopBuilder settings, Waiting waiting) {
        return new IoLoop(settings, Objects.requireNonNull(waiting, "waiting"));
    }

    /**
     * Gives this loop's timers and tasks, and its ways of stopping.
     *
     * @return the same loop, seen as a timer loop
     */
    public TimerLoop timers() {
        return timers;
    }

    /**
     * Runs the loop on a thread of its own, as {@link TimerLoop#start} does.
     *
     * @return this loop
     */
    public IoLoop start() {
        timers.start();
        return this;
    }

    /** Runs the loop on this thread, as {@link TimerLoop#run} does. */
    public void run() {
        timers.run();
    }

    /**
     * Watches a channel, and makes it non-blocking. An earlier watch of it on this loop gets no more callbacks. If the
     * handler throws, the channel is closed.
     *
     * @param channel which the loop owns once this returns
     * @param ops the {@link java.nio.channels.SelectionKey} operations to wait for
     * @param handler what to call when one is ready
     * @return the watch
     * @throws IOException if the channel is closed
     */
    public Watch watch(SelectableChannel channel, int ops, ChannelHandler handler) throws IOException {
        if ((ops & ~channel.validOps()) != 0) {
            throw new IllegalArgumentException("the channel does not support the operations " + ops);
        }
        Watch watch = new Watch(this, channel, Objects.requireNonNull(handler, "handler"));
        channel.configureBlocking(false);
        register(watch);
        watch.interest(ops);
        return watch;
    }

    /**
     * Handles a signal on the loop's thread, in place of the JVM. Every watch of it, on any loop, is called.
     *
     * <p>A loop that is stuck therefore does not react to Ctrl-C. The JVM does not deliver a SIGINT, SIGTERM or SIGHUP that was
     * ignored when it started, as SIGHUP is under {@code nohup}.
     *
     * @param name such as {@code "TERM"} or {@code "SIGINT"}
     * @param callback what to run
     * @return the watch
     * @throws IllegalArgumentException if the signal is unknown, or the JVM or the system needs it, as with USR2 and PIPE
     */
    public SignalWatch onSignal(String name, Runnable callback) {
        return SignalWatch.open(
                this, Objects.requireNonNull(name, "name"), Objects.requireNonNull(callback, "callback"));
    }

    /**
     * Accepts TCP connections, and serves them on this loop.
     *
     * @param address where to listen; port 0 picks a free one
     * @param limits for each connection
     * @param handlers gives each connection's handler
     * @return the listener, already bound
     * @throws IOException if the address cannot be bound
     */
    public Listener listen(
            InetSocketAddress address, ConnectionLimits limits, Supplier<? extends ConnectionHandler> handlers)
            throws IOException {
        return Listener.open(this, address, () -> this, limits, handlers);
    }

    /**
     * Serves a socket that is already connected, such as an outgoing one.
     *
     * @param channel which the loop owns from now on, and closes if it cannot serve it
     * @param limits for the connection
     * @param handler its callbacks, of which none is called if {@link TimerLoop#stopNow} comes before {@code onOpen}
     * @throws IOException if the channel is closed
     * @throws RejectedExecutionException if the loop is stopping, or at its limit of pending timers. The socket is then closed
     */
    public void adopt(SocketChannel channel, ConnectionLimits limits, ConnectionHandler handler) throws IOException {
        SocketConnection.admit(this, channel, limits).start(handler);
    }

    /** Stops the loop after the current turn, without waiting, as {@link TimerLoop#stop} does. */
    public void stop() {
        timers.stop();
    }

    /**
     * Stops gracefully, without waiting. It closes the loop's listeners and calls {@link TimerLoop#stopWhenIdle}, so the
     * loop ends once its connections have closed and its other timers have ended. To limit the wait, call {@link #stop} later.
     *
     * <p>Each listener and each connection holds one of the loop's timers, which counts as pending. A stopping loop refuses new
     * timers, even in the {@code onOpen} of its last clients, so a handler that starts one should catch {@link
     * RejectedExecutionException}.
     */
    public void stopWhenIdle() {
        closeListeners();
        timers.stopWhenIdle();
    }

    /** Stops the loop. Any thread but a loop's then waits until its descriptors and threads are gone. */
    @Override
    public void close() {
        timers.close();
    }

    static RejectedExecutionException stoppedException() {
        return new RejectedExecutionException("the loop has been stopped");
    }

    void closeListeners() {
        listeners.forEach(Listener::close);
    }

    void register(Watch watch) throws IOException {
        waiter.register(watch);
    }

    /** Wakes the loop after another thread has changed a watch, since a selection in progress does not see the change. */
    void wakeIfOtherThread() {
        if (!timers.inLoop()) {
            waiter.wake();
        }
    }

    private void runCleanups() {
        cleanups.runAll(timers);
    }
}
