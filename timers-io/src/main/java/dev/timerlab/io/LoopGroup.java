package dev.timerlab.io;

import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.TimerLoop;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * Several {@link IoLoop}s, each on a thread of its own, that take accepted connections in turn. A connection stays on
 * one loop for life. Any thread may use a group.
 *
 * <p>When any loop stops, they all do. If it stopped because it was idle after {@link TimerLoop#stopWhenIdle}, the others
 * first finish their own connections and timers.
 */
public final class LoopGroup implements AutoCloseable {
    private final List<IoLoop> loops;
    private final AtomicLong picks = new AtomicLong();
    private final CompletableFuture<Void> stopped;

    private LoopGroup(List<IoLoop> started, Set<IoLoop> stoppedWhenIdle) {
        loops = List.copyOf(started);
        stopped = CompletableFuture.allOf(loops.stream()
                .map(loop -> loop.timers().whenStopped().thenRun(() -> {
                    if (stoppedWhenIdle.contains(loop)) {
                        stopWhenIdle();
                    } else {
                        stop();
                    }
                }))
                .toArray(CompletableFuture<?>[]::new));
    }

    /**
     * Starts a group. If any loop cannot be opened or started, it closes them all and throws the cause.
     *
     * @param size the number of loops, such as one for each core
     * @param settings for each loop, as in {@link IoLoop#open(LoopBuilder, Waiting)}
     * @param waiting how each waits for timers
     * @return the running group
     * @throws UnsupportedOperationException with the cause, if that way of waiting cannot work here
     */
    public static LoopGroup start(int size, LoopBuilder settings, Waiting waiting) {
        if (size < 1) {
            throw new IllegalArgumentException("a group needs at least 1 loop: " + size);
        }
        List<IoLoop> loops = new ArrayList<>();
        Set<IoLoop> stoppedWhenIdle = ConcurrentHashMap.newKeySet();
        try {
            for (int i = 0; i < size; i++) {
                loops.add(IoLoop.open(settings, waiting));
            }
            for (IoLoop loop : loops) {
                loop.cleanups.add(() -> {
                    if (isEndingWhenIdle(loop.timers())) {
                        stoppedWhenIdle.add(loop);
                    }
                });
                loop.start();
            }
            return new LoopGroup(loops, stoppedWhenIdle);
        } catch (Throwable failure) {
            loops.forEach(IoLoop::close);
            throw failure;
        }
    }

    /**
     * Gives the loops.
     *
     * @return a list that cannot be changed
     */
    public List<IoLoop> loops() {
        return loops;
    }

    /**
     * Picks a loop.
     *
     * @return each in turn
     */
    public IoLoop next() {
        return loops.get(Math.floorMod(picks.getAndIncrement(), loops.size()));
    }

    /**
     * Accepts TCP connections on the first loop, and serves them on all.
     *
     * @param address where to listen; port 0 picks a free one
     * @param limits for each connection
     * @param handlers gives each connection's handler, on the first loop's thread
     * @return the listener, already bound
     * @throws IOException if the address cannot be bound
     */
    public Listener listen(
            InetSocketAddress address, ConnectionLimits limits, Supplier<? extends ConnectionHandler> handlers)
            throws IOException {
        return Listener.open(loops.get(0), address, this::next, limits, handlers);
    }

    /** Stops every loop after its current turn, without waiting. */
    public void stop() {
        loops.forEach(IoLoop::stop);
    }

    /**
     * Stops gracefully, without waiting. It closes every listener, and each loop ends once its connections have closed and
     * its other timers have ended.
     */
    public void stopWhenIdle() {
        // All listeners close first, because one loop's listener hands its last clients to the others.
        loops.forEach(IoLoop::closeListeners);
        loops.forEach(loop -> loop.timers().stopWhenIdle());
    }

    /**
     * Tells when the group has ended.
     *
     * @return a future that completes once every loop has closed its channels
     */
    public CompletableFuture<Void> whenStopped() {
        return stopped.copy();
    }

    /** Stops every loop. Any thread but a loop's then waits until their descriptors and threads are gone. */
    @Override
    public void close() {
        stop();
        loops.forEach(IoLoop::close);
    }

    /**
     * Tells, on the thread of a loop that is ending, whether {@link TimerLoop#stopWhenIdle} ended it. The three ways of
     * stopping differ in what that thread may still do: after {@code stopNow} nothing is dispatched, after {@code stop} a
     * timer is still admitted, and after {@code stopWhenIdle} it is refused.
     */
    private static boolean isEndingWhenIdle(TimerLoop loop) {
        AtomicBoolean refused = new AtomicBoolean();
        loop.dispatch(() -> {
            try {
                loop.schedule(() -> {}, 1, TimeUnit.DAYS).cancel();
            } catch (RejectedExecutionException refusal) {
                refused.set(true);
            }
        });
        return refused.get() && loop.pending() == 0;
    }
}
