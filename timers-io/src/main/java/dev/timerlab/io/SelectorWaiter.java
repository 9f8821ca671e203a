package dev.timerlab.io;

import dev.timerlab.loop.Clock;
import dev.timerlab.loop.EventLoop;
import dev.timerlab.loop.Waiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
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
    private final Signals signals;
    private final Queue<Watch> ready = new ArrayDeque<>();
    private final Consumer<SelectionKey> collect = this::collect;

    /** This object's monitor guards it, so a channel is either refused or among those that {@link #close} finds. */
    private boolean closed;

    SelectorWaiter(Clock clock, Waiting waiting, Signals signals) {
        this.clock = clock;
        this.signals = signals;
        try {
            selector = Selector.open();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        try {
            timer = switch (waiting) {
                case SELECTOR -> new MillisecondTimer(clock);
                case TIMERFD -> new TimerFdThread(clock, selector);
            };
        } catch (RuntimeException | Error failure) {
            Watch.closeQuietly(selector);
            throw failure;
        }
    }

    /** Registers a watch's channel, as yet with no interest. */
    synchronized void register(Watch watch) throws ClosedChannelException {
        if (closed) {
            throw new RejectedExecutionException("the loop has been stopped");
        }
        watch.registerWith(selector);
    }

    @Override
    public boolean await(long deadline) {
        // With timers or tasks overdue from the start, the channels still get a full share.
        long yieldAt = deadline > clock.now() ? deadline : Long.MAX_VALUE;
        if (ready.isEmpty()) {
            select(deadline);
        }
        for (int served = 0; served < EventLoop.TURN_LIMIT && !ready.isEmpty(); served++) {
            ready.remove().serve();
            if (clock.now() >= yieldAt) {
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
        List<SelectionKey> keys;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            keys = List.copyOf(selector.keys());
        }
        try (selector;
                timer;
                signals) {
            ready.clear();
            keys.forEach(key -> ((Watch) key.attachment()).endWithLoop());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void select(long deadline) {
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

    private void collect(SelectionKey key) {
        Watch watch = (Watch) key.attachment();
        if (watch.noteReady(key)) {
            ready.add(watch);
        }
    }
}
