package dev.timerlab.trace;

import dev.timerlab.Deadlines;
import dev.timerlab.loop.Clock;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Holds the program's timer events until the writer's thread takes them. Once it has refused one event, it refuses all
 * later ones, so a recording may stop early but never has a gap. No I/O happens under its lock.
 */
final class EventBuffer {
    enum Kind {
        SCHEDULED,
        RESCHEDULED,
        CANCELLED,
        FIRED,
        /** A queue fired a timer; it tells only the payload, and not the id. */
        POLLED,
        CLEARED,
        /** A poll's time was far from the clock's. */
        CLOCKS_DIFFER
    }

    interface Handler {
        void handle(Kind kind, long time, long id, long deadline) throws IOException;
    }

    static final int CHUNK_EVENTS = 1024;

    static final String NO_MEMORY = "the recording stopped early because the heap was full";
    private static final String FELL_BEHIND =
            "the recording stopped early because the writer fell too far behind the program";

    private static final Kind[] KINDS = Kind.values();
    private static final int EVENT_LONGS = 4;
    private static final long MAX_BYTES = 64L << 20;
    private static final int HEAP_SHARE = 16;
    /** A backlog of this many chunks wakes the writer before its time. */
    private static final int WAKING_CHUNKS = 16;

    private final int maxChunks;
    /** The full chunks. It has room for all of them from the start, so that adding one cannot fail. */
    private final Queue<LongBuffer> sealed;

    private final LongBuffer noChunk = LongBuffer.allocate(0);

    private LongBuffer current = noChunk;
    private volatile boolean open = true;
    private volatile @Nullable String problem;

    EventBuffer(int capacity) {
        maxChunks = Math.max(1, capacity / CHUNK_EVENTS);
        sealed = new ArrayDeque<>(maxChunks + 2);
    }

    static int defaultCapacity() {
        return (int) (Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / HEAP_SHARE) / (EVENT_LONGS * Long.BYTES));
    }

    /** Reads the clock under the lock, so that threads' times come in order. */
    void add(Kind kind, Clock clock, long id, long deadline) {
        if (open) {
            synchronized (this) {
                put(kind, clock.now(), id, deadline);
            }
        }
    }

    /** Adds a schedule for a delay from now, and returns its deadline. */
    synchronized long addDelayed(Clock clock, long id, long delay) {
        long now = clock.now();
        long deadline = Deadlines.after(now, Math.max(0, delay));
        put(Kind.SCHEDULED, now, id, deadline);
        return deadline;
    }

    synchronized void close() {
        open = false;
        notifyAll();
    }

    /** Closes before the program is done, for a reason that becomes the recording's problem. */
    synchronized void stop(String reason) {
        if (open) {
            problem = reason;
            close();
        }
    }

    /** Closes, and drops the events that have not been written. */
    synchronized void discard() {
        close();
        current = noChunk;
        sealed.clear();
    }

    boolean isOpen() {
        return open;
    }

    /** Returns the reason that was given to {@link #stop}, if there was one. */
    @Nullable
    String problem() {
        return problem;
    }

    /** Waits until there is a backlog or the buffer is closed, but for about this long at most. */
    @SuppressWarnings("WaitNotInLoop") // An early return only makes the writer flush sooner.
    synchronized void await(long millis) throws InterruptedException {
        if (open && sealed.size() < WAKING_CHUNKS) {
            wait(millis);
        }
    }

    /** Hands over, in order, the events that were added before this call. */
    void drain(Handler handler) throws IOException {
        for (int chunks = seal(); chunks > 0; chunks--) {
            LongBuffer chunk = take();
            while (chunk.hasRemaining()) {
                handler.handle(KINDS[(int) chunk.get()], chunk.get(), chunk.get(), chunk.get());
            }
        }
    }

    @SuppressWarnings("EnumOrdinal") // The ordinals never leave this class.
    private void put(Kind kind, long time, long id, long deadline) {
        if (open && (current.hasRemaining() || startChunk())) {
            current.put(kind.ordinal()).put(time).put(id).put(deadline);
        }
    }

    private boolean startChunk() {
        try {
            int backlog = seal();
            if (backlog >= maxChunks) {
                stop(FELL_BEHIND);
                return false;
            }
            if (backlog == WAKING_CHUNKS) {
                notifyAll();
            }
            current = LongBuffer.allocate(CHUNK_EVENTS * EVENT_LONGS);
            return true;
        } catch (OutOfMemoryError noRoom) {
            stop(NO_MEMORY);
            return false;
        }
    }

    private synchronized int seal() {
        if (current.position() > 0) {
            sealed.add(current);
            current.flip();
            current = noChunk;
        }
        return sealed.size();
    }

    private synchronized LongBuffer take() {
        return sealed.remove();
    }
}
