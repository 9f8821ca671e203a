package dev.timerlab.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A channel's registration with an {@link IoLoop}, which closes the channel when it ends. Any thread may use it. */
public final class Watch implements AutoCloseable {
    private final IoLoop loop;
    private final SelectableChannel channel;
    private final ChannelHandler handler;
    private final Runnable callHandler = this::callHandler;

    private volatile @Nullable SelectionKey key;
    /** The operations that were selected and have not been served. It is nonzero while this watch is queued. */
    private int readyOps;

    Watch(IoLoop loop, SelectableChannel channel, ChannelHandler handler) {
        this.loop = loop;
        this.channel = channel;
        this.handler = handler;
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
                loop.wakeIfOtherThread();
            }
        } catch (CancelledKeyException closed) {
            // Another thread, or the loop's end, may close the channel at any time.
        }
    }

    /** Closes the channel. The JDK frees its descriptor at the loop's next selection. */
    @Override
    public void close() {
        closeQuietly(channel);
        loop.wakeIfOtherThread();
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

    /** Joins the queue of ready watches, but only once: some selectors report a key once for each ready operation. */
    void enqueue(SelectionKey selected, List<Watch> ready) {
        try {
            int ops = selected.readyOps();
            // Adding comes first, so that if it runs out of memory the next selection tries again.
            if (readyOps == 0 && ops != 0) {
                ready.add(this);
            }
            readyOps |= ops;
        } catch (CancelledKeyException closed) {
            // Another thread has closed the channel since it was selected.
        }
    }

    void serve() {
        loop.timers().dispatch(callHandler);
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
