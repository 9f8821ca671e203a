package dev.timerlab.io;

import dev.timerlab.loop.Clock;
import dev.timerlab.loop.EventLoop;
import dev.timerlab.loop.Waiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Waits for channels, and serves those that are ready in turn.
 *
 * <p>A turn serves at most {@link EventLoop#TURN_LIMIT} channels, and fewer if a timer falls due meanwhile. The rest go
 * first in the next turn, so a busy channel starves neither timers, tasks nor other channels.
 */
final class SelectorWaiter implements Waiter {
    private final Clock clock;
    private final Selector selector;
    private final SelectTimer timer;
    private final Runnable beforeClose;
    /** The watches of the last selection. An {@code ArrayDeque} would lose them all if it ran out of memory as it grew. */
    private final List<Watch> ready = new ArrayList<>();

    @SuppressWarnings("UnnecessaryLambda") // It is made once, so that a selection allocates nothing.
    private final Consumer<SelectionKey> collect = key -> ((Watch) key.attachment()).enqueue(key, ready);

    /** The index in {@link #ready} of the first watch that has not been served. */
    private int nextToServe;
    /** Guarded by this object's monitor, so that every channel is either refused or closed by {@link #close}. */
    private boolean closed;

    /** The action {@code beforeClose} runs once, at the start of {@link #close}, while the channels are still open. */
    SelectorWaiter(Clock clock, Waiting waiting, Runnable beforeClose) {
        this.clock = clock;
        this.beforeClose = beforeClose;
        try {
            selector = Selector.open();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        try {
            timer = switch (waiting) {
                case SELECTOR -> SelectTimer.inMilliseconds(clock);
                case TIMERFD -> new TimerFdThread(clock, selector, Thread::new);
            };
        } catch (RuntimeException | Error failure) {
            Watch.closeQuietly(selector);
            throw failure;
        }
    }

    /** Registers a watch's channel, without waiting for any operation yet. */
    synchronized void register(Watch watch) throws ClosedChannelException {
        if (closed) {
            throw IoLoop.stoppedException();
        }
        watch.registerWith(selector);
    }

    @Override
    public boolean await(long deadline) {
        // Serving stops when the deadline comes. If it has come already, the channels get their full share instead:
        // otherwise a loop that always has a timer or a task waiting would serve only one channel per turn.
        long serveUntil = deadline > clock.now() ? deadline : Long.MAX_VALUE;
        if (nextToServe == ready.size()) {
            select(deadline);
        }
        for (int served = 0; served < EventLoop.TURN_LIMIT && nextToServe < ready.size(); served++) {
            ready.get(nextToServe++).serve();
            if (clock.now() >= serveUntil) {
                break;
            }
        }
        return !Thread.currentThread().isInterrupted();
    }

    @Override
    public void wake() {
        selector.wakeup();
    }

    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        ready.clear();
        try (selector;
                timer) {
            try {
                beforeClose.run();
            } finally {
                selector.keys().forEach(key -> Watch.closeQuietly(key.channel()));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void select(long deadline) {
        ready.clear();
        nextToServe = 0;
        long timeout = timer.timeoutFor(deadline);
        try {
            if (timeout == SelectTimer.DUE) {
                selector.selectNow(collect);
            } else {
                selector.select(collect, timeout);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
