package dev.timerlab.io;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The state machine behind a {@link Connection}.
 *
 * <p>Any thread may {@link #admit} a socket, and must then either {@link #start} or {@link #discard} it. Everything else
 * runs on the loop's thread.
 */
final class SocketConnection implements Connection {
    private enum State {
        /** The loop has admitted the socket, and has not yet called {@code onOpen}. */
        ADMITTED,
        OPEN,
        /** {@code close} was called, and buffered output remains to be sent. From here on, input is dropped. */
        FLUSHING,
        /**
         * The output is shut down, and the peer has yet to shut down its own. Closing the socket now would answer any
         * further input with a reset, which destroys output that the peer has not yet received.
         */
        LINGERING,
        CLOSED
    }

    private static final ConnectionHandler NO_HANDLER = (connection, input) -> {};

    private final IoLoop loop;
    private final SocketChannel channel;
    private final SocketAddress remoteAddress;
    private final ConnectionLimits limits;
    private final long idleNanos;
    private final Watch watch;
    private final ByteQueue input = new ByteQueue();
    private final ByteQueue output = new ByteQueue();
    private final Runnable cleanup = this::endWithLoop;
    /** It is periodic so that it can be reset from its own callback, and never needs admitting a second time. */
    private final LoopTimer idleTimer;

    private State state = State.ADMITTED;
    /** It is the user's handler from {@code onOpen} to {@code onClose}, so those two always come as a pair. */
    private ConnectionHandler handler = NO_HANDLER;

    private CloseReason closeReason = CloseReason.CLOSED;
    private @Nullable Throwable closeCause;
    /** Whether the socket has reported the end of input. The handler may be told later. */
    private boolean inputEnded;

    private boolean endOfInputDelivered;
    /** Set when the buffered output passes the high-water mark, and cleared when all of it has been sent. */
    private boolean backedUp;

    private boolean activeSinceIdleCheck;
    /** Only the thread that calls {@link #start} uses this. */
    private boolean started;

    private SocketConnection(IoLoop loop, SocketChannel channel, ConnectionLimits limits) throws IOException {
        this.loop = loop;
        this.channel = channel;
        this.limits = Objects.requireNonNull(limits, "limits");
        remoteAddress = channel.getRemoteAddress();
        if (!channel.isConnected()) {
            throw new NotYetConnectedException();
        }
        channel.configureBlocking(false);
        idleNanos = NANOSECONDS.convert(limits.idleTimeout());
        watch = new Watch(loop, channel, (unused, ops) -> serve(ops));
        idleTimer = loop.timers().repeat(this::checkIdle, idleNanos, idleNanos, NANOSECONDS, Repeat.FIXED_DELAY);
    }

    /**
     * Gives a socket to a loop, or closes it and throws. The idle timer starts here, on the caller's thread, because a
     * loop that is then told to stop when idle waits for its pending timers, but would refuse a new one.
     */
    static SocketConnection admit(IoLoop loop, SocketChannel channel, ConnectionLimits limits) throws IOException {
        SocketConnection connection = null;
        try {
            connection = new SocketConnection(loop, channel, limits);
            loop.register(connection.watch);
            loop.cleanups.add(connection.cleanup);
            return connection;
        } catch (Throwable failure) {
            Watch.closeQuietly(channel);
            if (connection != null) {
                connection.discard();
            }
            throw failure;
        }
    }

    /** Asks the loop to open the connection. If the loop refuses, this discards the connection and throws. */
    void start(ConnectionHandler userHandler) {
        try {
            Objects.requireNonNull(userHandler, "handler");
            loop.timers().execute(() -> open(userHandler));
            started = true;
        } finally {
            discardUnlessStarted();
        }
    }

    void discardUnlessStarted() {
        if (!started) {
            discard();
        }
    }

    /** Releases the socket and the timer, and calls no callback. Any thread may call it, more than once. */
    void discard() {
        watch.close();
        loop.cleanups.remove(cleanup);
        idleTimer.cancel();
    }

    @Override
    public boolean write(ByteBuffer data) {
        return write(data, true);
    }

    @Override
    public boolean writeHeartbeat(ByteBuffer data) {
        return write(data, false);
    }

    @Override
    public void close() {
        requireLoopThread();
        if (state == State.OPEN) {
            state = State.FLUSHING;
            closeReason = inputEnded ? CloseReason.PEER_CLOSED : CloseReason.CLOSED;
            noteActivity();
            advance();
        }
    }

    @Override
    public void abort() {
        requireLoopThread();
        end(CloseReason.ABORTED, null);
    }

    @Override
    public int buffered() {
        requireLoopThread();
        return output.size();
    }

    @Override
    public IoLoop loop() {
        return loop;
    }

    @Override
    public SocketAddress remoteAddress() {
        return remoteAddress;
    }

    private void open(ConnectionHandler userHandler) {
        try {
            state = State.OPEN;
            noteActivity();
            advance();
            handler = userHandler;
            handler.onOpen(this);
        } catch (Throwable failure) {
            end(CloseReason.HANDLER_FAILED, failure);
            throw failure;
        }
    }

    private void serve(int readyOps) {
        try {
            if ((readyOps & OP_WRITE) != 0) {
                flush();
            }
            if ((readyOps & OP_READ) != 0 && wantsInput()) {
                read();
            }
            advance();
        } catch (IOException failure) {
            end(CloseReason.IO_ERROR, failure);
        } catch (RuntimeException | Error failure) {
            end(CloseReason.IO_ERROR, failure);
            throw failure;
        }
    }

    /** Runs one of the handler's callbacks, unless an earlier one in the same turn has called {@code stopNow}. */
    private void call(Runnable callback) {
        loop.timers().dispatch(() -> {
            try {
                callback.run();
            } catch (Throwable failure) {
                end(CloseReason.HANDLER_FAILED, failure);
                throw failure;
            }
        });
    }

    private void read() throws IOException {
        ByteBuffer fresh = loop.readBuffer.clear();
        int count = channel.read(fresh);
        inputEnded = count < 0;
        if (state != State.OPEN || count == 0) {
            return;
        }
        noteActivity();
        if (inputEnded) {
            redeliverInput();
        } else {
            deliver(input.followedBy(fresh.flip()));
        }
    }

    private void deliver(ByteBuffer bytes) {
        call(() -> handler.onRead(this, bytes.order(ByteOrder.BIG_ENDIAN)));
        if (state == State.OPEN) {
            input.keep(bytes);
            if (input.size() > limits.maxBuffered()) {
                end(CloseReason.OVERFLOW, null);
            }
        }
    }

    /**
     * Offers leftover input again, after a drain or at the end of input. A handler that stopped because {@code write}
     * returned false may have left whole requests, and the peer, which is waiting for their answers, sends nothing that
     * would cause another read.
     *
     * <p>For the same reason {@code onEndOfInput}, which usually closes the connection, is held back while there is both
     * leftover input and buffered output: the next drain comes here again.
     */
    private void redeliverInput() {
        boolean consumedSome = true;
        while (consumedSome && state == State.OPEN && !backedUp && !input.isEmpty()) {
            int before = input.size();
            deliver(input.contents());
            consumedSome = input.size() < before;
        }
        if (state == State.OPEN && inputEnded && !endOfInputDelivered && (input.isEmpty() || output.isEmpty())) {
            endOfInputDelivered = true;
            input.clear();
            call(() -> handler.onEndOfInput(this));
        }
    }

    private boolean write(ByteBuffer data, boolean countsAsActivity) {
        requireLoopThread();
        Objects.requireNonNull(data, "data");
        if (state == State.OPEN && output.size() > limits.maxBuffered()) {
            end(CloseReason.OVERFLOW, null);
        }
        if (state == State.OPEN) {
            send(data, countsAsActivity);
        }
        data.position(data.limit());
        return state == State.OPEN && !backedUp;
    }

    private void send(ByteBuffer data, boolean countsAsActivity) {
        try {
            // Bytes that only join the buffer are not activity, or a peer that stopped reading would never time out.
            if (output.writeOrAdd(data, channel) && countsAsActivity) {
                noteActivity();
            }
            backedUp |= output.size() > limits.highWaterMark();
            advance();
        } catch (IOException failure) {
            end(CloseReason.IO_ERROR, failure);
        } catch (RuntimeException | Error failure) {
            // The buffer could not grow, so part of the data is lost. Later writes must not follow the gap.
            resetOnClose();
            end(CloseReason.IO_ERROR, failure);
            throw failure;
        }
    }

    private void flush() throws IOException {
        if (!output.writeTo(channel)) {
            return;
        }
        noteActivity();
        if (output.isEmpty()) {
            backedUp = false;
            if (state == State.OPEN) {
                call(() -> handler.onDrain(this));
                redeliverInput();
            }
        }
    }

    /** Takes an orderly close as far as it can go now, and updates what the selector waits for. */
    private void advance() {
        if (state == State.FLUSHING && output.isEmpty()) {
            state = State.LINGERING;
            try {
                channel.shutdownOutput();
            } catch (IOException failure) {
                end(CloseReason.IO_ERROR, failure);
            }
        }
        if (state == State.LINGERING && inputEnded) {
            end(closeReason, null);
        }
        if (state != State.CLOSED) {
            watch.interest((wantsInput() ? OP_READ : 0) | (output.isEmpty() ? 0 : OP_WRITE));
        }
    }

    private boolean wantsInput() {
        return state != State.CLOSED && !inputEnded && !(backedUp && state == State.OPEN);
    }

    private void noteActivity() {
        activeSinceIdleCheck = true;
        idleTimer.reset(idleNanos, NANOSECONDS);
    }

    /**
     * Runs when the idle timer fires, and tries the socket once more before it gives up. Input may have arrived while the
     * loop was busy. Also, the selector reports a socket as writable only when much of its send buffer is free, so a slow
     * reader can make progress for a whole timeout without the loop hearing of it.
     */
    private void checkIdle() {
        if (state == State.CLOSED) {
            finish();
        } else if (state != State.ADMITTED) {
            activeSinceIdleCheck = false;
            serve(OP_READ | OP_WRITE);
            if (!activeSinceIdleCheck) {
                end(state == State.LINGERING ? closeReason : CloseReason.IDLE, null);
            }
        }
    }

    /**
     * Closes the socket, and leaves {@code onClose} to a task, so that a handler is never re-entered from its own call to
     * {@code write} or {@code abort}. If the loop refuses or drops that task, it is ending, and {@link #endWithLoop} makes
     * the call. If there is no memory for the task, the idle timer is still pending, and {@link #checkIdle} makes it.
     */
    private void end(CloseReason reason, @Nullable Throwable cause) {
        if (state == State.CLOSED) {
            return;
        }
        state = State.CLOSED;
        closeReason = reason;
        closeCause = cause;
        boolean losesOutput = !output.isEmpty();
        input.clear();
        output.clear();
        if (losesOutput) {
            resetOnClose();
        }
        watch.close();
        try {
            loop.timers().execute(this::finish);
            idleTimer.cancel();
        } catch (RejectedExecutionException loopIsEnding) {
            // The cleanup is still registered.
        }
    }

    /** Makes the peer see a reset. A normal end of stream would tell it that a truncated stream was complete. */
    private void resetOnClose() {
        try {
            channel.setOption(StandardSocketOptions.SO_LINGER, 0);
        } catch (IOException alreadyClosed) {
            // Nothing more can be said to the peer.
        }
    }

    private void endWithLoop() {
        try {
            end(CloseReason.LOOP_STOPPED, null);
        } finally {
            finish();
        }
    }

    /** Calls {@code onClose}, if {@code onOpen} was called. Only the first call has any effect. */
    private void finish() {
        discard();
        ConnectionHandler toNotify = handler;
        handler = NO_HANDLER;
        toNotify.onClose(this, closeReason, closeCause);
    }

    private void requireLoopThread() {
        if (!loop.timers().inLoop()) {
            throw new IllegalStateException("a connection belongs to its loop's thread: use loop().timers().execute");
        }
    }
}
