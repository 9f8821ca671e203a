package dev.timerlab.io;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A buffered socket with an idle timeout. It belongs to its loop's thread: from another, go through {@code
 * loop().timers().execute}. Its methods do not call its handler while the loop runs, so a caller is never re-entered.
 */
public final class Connection {
    private enum State {
        NEW,
        OPEN,
        /** Sending the rest of the output. From here on, input is dropped. */
        FLUSHING,
        /** Waiting for the peer's end: closing with input unread would reset the socket, and lose output on its way. */
        LINGERING,
        CLOSED
    }

    private final IoLoop loop;
    private final SocketChannel channel;
    private final SocketAddress remoteAddress;
    private final ConnectionLimits limits;
    private final ConnectionHandler handler;
    private final Watch watch;
    private final ByteQueue input = new ByteQueue();
    private final ByteQueue output = new ByteQueue();

    private State state = State.NEW;
    private CloseReason orderlyReason = CloseReason.CLOSED;
    private @Nullable LoopTimer idleTimer;
    private boolean inputEnded;
    private boolean backedUp;

    private Connection(IoLoop loop, SocketChannel channel, ConnectionLimits limits, ConnectionHandler handler)
            throws IOException {
        this.loop = loop;
        this.channel = channel;
        this.limits = Objects.requireNonNull(limits, "limits");
        this.handler = Objects.requireNonNull(handler, "handler");
        remoteAddress = channel.getRemoteAddress();
        if (!channel.isConnected()) {
            throw new NotYetConnectedException();
        }
        watch = new Watch(loop, channel, (unused, ops) -> serve(ops), () -> end(CloseReason.LOOP_STOPPED, null));
    }

    /** The loop owns the channel before the task is sent, so it closes the channel even if it drops the task. */
    static void adopt(IoLoop loop, SocketChannel channel, ConnectionLimits limits, ConnectionHandler handler)
            throws IOException {
        try {
            Connection connection = new Connection(loop, channel, limits, handler);
            channel.configureBlocking(false);
            loop.register(connection.watch);
            loop.timers().execute(connection::open);
        } catch (IOException | RuntimeException failure) {
            Watch.closeQuietly(channel);
            throw failure;
        }
    }

    /**
     * Sends bytes, and copies into a buffer what the socket does not take at once. After a close it drops them.
     *
     * @param data consumed whole
     * @return true if more is welcome; false if it is closing, or if it is best to wait for {@link
     *     ConnectionHandler#onDrain}
     */
    public boolean write(ByteBuffer data) {
        requireLoopThread();
        if (state == State.OPEN) {
            send(data);
        }
        data.position(data.limit());
        return state == State.OPEN && !backedUp;
    }

    /** Sends what is buffered, ends the output, and closes when the peer ends its own or the idle timeout passes. */
    public void close() {
        requireLoopThread();
        if (state == State.OPEN) {
            state = State.FLUSHING;
            orderlyReason = inputEnded ? CloseReason.PEER_CLOSED : CloseReason.CLOSED;
            noteActivity();
            advance();
        }
    }

    /** Closes at once, and drops what is buffered. */
    public void abort() {
        requireLoopThread();
        end(CloseReason.ABORTED, null);
    }

    /**
     * Counts the output that the socket has yet to take.
     *
     * @return bytes
     */
    public int buffered() {
        requireLoopThread();
        return output.size();
    }

    /**
     * Gives the loop, to any thread.
     *
     * @return the loop that serves this connection
     */
    public IoLoop loop() {
        return loop;
    }

    /**
     * Gives the peer's address, to any thread, even after the close.
     *
     * @return the address
     */
    public SocketAddress remoteAddress() {
        return remoteAddress;
    }

    private void open() {
        try {
            idleTimer = loop.timers().repeat(this::onIdle, idleNanos(), idleNanos(), NANOSECONDS, Repeat.FIXED_DELAY);
            state = State.OPEN;
            advance();
            handler.onOpen(this);
        } catch (Throwable failure) {
            end(CloseReason.HANDLER_FAILED, failure);
            throw failure;
        }
    }

    /** Returns true if it sent buffered output. */
    private boolean serve(int readyOps) {
        boolean sent = false;
        try {
            sent = (readyOps & OP_WRITE) != 0 && flush();
            if ((readyOps & OP_READ) != 0 && wantsInput()) {
                read();
            }
            advance();
        } catch (IOException failure) {
            end(CloseReason.IO_ERROR, failure);
        } catch (Throwable failure) {
            end(CloseReason.HANDLER_FAILED, failure);
            throw failure;
        }
        return sent;
    }

    /** A socket reports room only once there is much of it, so a slow reader gets one more write to show progress. */
    private void onIdle() {
        if (!serve(OP_WRITE)) {
            end(state == State.LINGERING ? orderlyReason : CloseReason.IDLE, null);
        }
    }

    private void read() throws IOException {
        ByteBuffer fresh = loop.readBuffer.clear().order(ByteOrder.BIG_ENDIAN);
        int count = channel.read(fresh);
        inputEnded = count < 0;
        if (state != State.OPEN || count == 0) {
            return;
        }
        noteActivity();
        if (inputEnded) {
            handler.onEndOfInput(this);
            return;
        }
        ByteBuffer bytes = input.followedBy(fresh.flip());
        handler.onRead(this, bytes);
        if (state == State.OPEN) {
            input.keep(bytes);
            if (input.size() > limits.maxBuffered()) {
                end(CloseReason.OVERFLOW, null);
            }
        }
    }

    private void send(ByteBuffer data) {
        if (output.size() > limits.maxBuffered()) {
            end(CloseReason.OVERFLOW, null);
            return;
        }
        try {
            output.writeOrAdd(data, channel);
            backedUp |= output.size() > limits.highWaterMark();
            advance();
        } catch (IOException failure) {
            end(CloseReason.IO_ERROR, failure);
        }
    }

    private boolean flush() throws IOException {
        if (!output.writeTo(channel)) {
            return false;
        }
        noteActivity();
        if (output.isEmpty()) {
            backedUp = false;
            if (state == State.OPEN) {
                handler.onDrain(this);
            }
        }
        return true;
    }

    /** Takes a close as far as it can go, and watches for what is needed next. */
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
            end(orderlyReason, null);
        }
        if (state != State.CLOSED) {
            watch.interest((wantsInput() ? OP_READ : 0) | (output.isEmpty() ? 0 : OP_WRITE));
        }
    }

    private boolean wantsInput() {
        return state != State.CLOSED && !inputEnded && !(backedUp && state == State.OPEN);
    }

    private void end(CloseReason reason, @Nullable Throwable cause) {
        boolean wasOpen = state != State.NEW && state != State.CLOSED;
        state = State.CLOSED;
        watch.close();
        input.clear();
        output.clear();
        if (idleTimer != null) {
            idleTimer.cancel();
        }
        if (wasOpen) {
            Runnable callback = () -> handler.onClose(this, reason, cause);
            try {
                loop.timers().execute(callback);
            } catch (RejectedExecutionException noMoreTurns) {
                loop.timers().dispatch(callback);
            }
        }
    }

    private void noteActivity() {
        if (idleTimer != null) {
            idleTimer.reset(idleNanos(), NANOSECONDS);
        }
    }

    private long idleNanos() {
        return NANOSECONDS.convert(limits.idleTimeout());
    }

    private void requireLoopThread() {
        if (!loop.timers().inLoop()) {
            throw new IllegalStateException("a connection belongs to its loop's thread: use loop().timers().execute");
        }
    }
}
