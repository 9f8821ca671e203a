package dev.timerlab.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import org.jspecify.annotations.Nullable;

/** A channel's place in an {@link IoLoop}, which closes the channel when it ends. Any thread may use it. */
public final class Watch implements AutoCloseable {
    private final IoLoop loop;
    private final SelectableChannel channel;
    private final ChannelHandler handler;
    private final Runnable atLoopEnd;
    private final Runnable callHandler = this::callHandler;

    private volatile @Nullable SelectionKey key;
    /** What has been selected and not yet served. It is not 0 while this watch stands in the waiter's line. */
    private int readyOps;

    Watch(IoLoop loop, SelectableChannel channel, ChannelHandler handler, Runnable atLoopEnd) {
        this.loop = loop;
        this.channel = channel;
        this.handler = handler;
        this.atLoopEnd = atLoopEnd;
    }

    /**
     * Changes what the channel is watched for. It does nothing once the channel is closed.
     *
     * @param ops {@link SelectionKey} operations, or 0 to pause
     */
    public void interest(int ops) {
        SelectionKey current = key;
        try {
            if (current != null && current.interestOps() != ops) {
                current.interestOps(ops);
                loop.wakeFromOutside();
            }
        } catch (CancelledKeyException closed) {
            // Another thread, or the loop's end, may close the channel at any time.
        }
    }

    /** Closes the channel. The JDK frees its descriptor at the loop's next selection. */
    @Override
    public void close() {
        closeQuietly(channel);
        loop.wakeFromOutside();
    }

    static void closeQuietly(Closeable resource) {
        try {
            resource.close();
        } catch (IOException ignored) {
            // The descriptor is gone either way.
        }
    }

    void registerWith(Selector selector) throws ClosedChannelException {
        key = channel.register(selector, 0, this);
    }

    /** Returns true if this watch must now join the line. Some selectors report a key once for each operation. */
    boolean noteReady(SelectionKey selected) {
        int before = readyOps;
        try {
            readyOps |= selected.readyOps();
        } catch (CancelledKeyException closed) {
            return false;
        }
        return before == 0 && readyOps != 0;
    }

    void serve() {
        loop.timers().dispatch(callHandler);
    }

    void endWithLoop() {
        close();
        loop.timers().dispatch(atLoopEnd);
    }

    private void callHandler() {
        int ops = readyOps & wantedOps();
        readyOps = 0;
        if (ops == 0) {
            return;
        }
        try {
            handler.onReady(this, ops);
        } catch (IOException failure) {
            close();
            throw new UncheckedIOException(failure);
        } catch (Throwable failure) {
            close();
            throw failure;
        }
    }

    /** Since the selection, an earlier callback may have paused the channel, closed it or given it a new watch. */
    private int wantedOps() {
        SelectionKey current = key;
        try {
            return current != null && equals(current.attachment()) ? current.interestOps() : 0;
        } catch (CancelledKeyException closed) {
            return 0;
        }
    }
}
