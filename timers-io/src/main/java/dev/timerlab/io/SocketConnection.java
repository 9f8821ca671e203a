package dev.timerlab.io;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** A connection's states, from its hand-over to its close callback. */
final class SocketConnection implements Connection {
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
    private final IdleTimer idle;
    private final ByteQueue input = new ByteQueue();
    private final ByteQueue output = new ByteQueue();

    private State state = State.NEW;
    private CloseReason orderlyReason = CloseReason.CLOSED;
    private boolean inputEnded;
    private boolean backedUp;

    private SocketConnection(IoLoop loop, SocketChannel channel, ConnectionLimits limits, ConnectionHandler handler)
            throws IOException {
        this.loop = loop;
        this.channel = channel;
        this.limits = Objects.requireNonNull(limits, "limits");
        this.handler = Objects.requireNonNull(handler, "handler");
        remoteAddress = channel.getRemoteAddress();
        if (!channel.isConnected()) {
            throw new NotYetConnectedException();
        }
        idle = new IdleTimer(limits.idleTimeout());
        watch = new Watch(loop, channel, (unused, ops) -> serve(ops), () -> end(CloseReason.LOOP_STOPPED, null));
    }

    /** The loop owns the channel before the task is sent, so it closes the channel even if it drops the task. */
    static void adopt(IoLoop loop, SocketChannel channel, ConnectionLimits limits, ConnectionHandler handler)
            throws IOException {
        try {
            SocketConnection connection = new SocketConnection(loop, channel, limits, handler);
            channel.configureBlocking(false);
            loop.register(connection.watch);
            loop.timers().execute(connection::open);
        } catch (IOException | RuntimeException failure) {
            Watch.closeQuietly(channel);
            throw failure;
        }
    }

    @Override
    public boolean write(ByteBuffer data) {
        requireLoopThread();
        if (state == State.OPEN) {
            send(data);
        }
        data.position(data.limit());
        return state == State.OPEN && !backedUp;
    }

    @Override
    public void close() {
        requireLoopThread();
        if (state == State.OPEN) {
            state = State.FLUSHING;
            orderlyReason = inputEnded ? CloseReason.PEER_CLOSED : CloseReason.CLOSED;
            idle.noteActivity();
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

    private void open() {
        try {
            idle.start(loop.timers(), this::onIdle);
            state = State.OPEN;
            advance();
            handler.onOpen(this);
        } catch (Throwable failure) {
            end(CloseReason.HANDLER_FAILED, failure);
            throw failure;
        }
    }

    private void serve(int readyOps) {
        try {
            if ((readyOps & OP_WRITE) != 0 && output.writeTo(channel)) {
                onSent();
            }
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
    }

    /**
     * Tries the socket once more before giving up. Input may have come while the loop was busy, and a socket reports room
     * only once there is much of it, which a slow reader takes long to make.
     */
    private void onIdle() {
        serve(OP_READ | OP_WRITE);
        if (idle.isExpired()) {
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
        idle.noteActivity();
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

    private void onSent() {
        idle.noteActivity();
        if (output.isEmpty()) {
            backedUp = false;
            if (state == State.OPEN) {
                handler.onDrain(this);
            }
        }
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
        idle.cancel();
        if (wasOpen) {
            Runnable callback = () -> handler.onClose(this, reason, cause);
            try {
                loop.timers().execute(callback);
            } catch (RejectedExecutionException noMoreTurns) {
                loop.timers().dispatch(callback);
            }
        }
    }

    private void requireLoopThread() {
        if (!loop.timers().inLoop()) {
            throw new IllegalStateException("a connection belongs to its loop's thread: use loop().timers().execute");
        }
    }
}
