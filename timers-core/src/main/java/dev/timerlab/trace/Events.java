package dev.timerlab.trace;

import dev.timerlab.loop.Clock;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * What the program did, on its way from the callers to the writer. Once an event is refused so are all later ones, so
 * the writer always sees a true beginning of the run. No I/O happens under the lock.
 */
final class Events {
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

    private static final Kind[] KINDS = Kind.values();
    private static final int EVENT_LONGS = 4;
    private static final long MAX_BYTES = 64L << 20;
    private static final int HEAP_SHARE = 16;
    /** A backlog of this many chunks wakes the writer before its time. */
    private static final int WAKING_CHUNKS = 16;

    private final int maxChunks;
    private final Queue<LongBuffer> sealed = new ArrayDeque<>();

    private LongBuffer current = LongBuffer.allocate(0);
    private volatile boolean open = true;
    private volatile boolean overflowed;

    Events(int capacity) {
        maxChunks = Math.max(1, capacity / CHUNK_EVENTS);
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
        long deadline = Times.after(now, Math.max(0, delay));
        put(Kind.SCHEDULED, now, id, deadline);
        return deadline;
    }

    synchronized void close() {
        open = false;
        notifyAll();
    }

    /** Closes, and lets go of what was not written. */
    synchronized void discard() {
        close();
        seal();
        sealed.clear();
    }

    boolean isOpen() {
        return open;
    }

    boolean overflowed() {
        return overflowed;
    }

    /** Waits until there is a backlog or the end has come, or for about this long. */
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
        int backlog = seal();
        if (backlog >= maxChunks) {
            overflowed = true;
            close();
            return false;
        }
        if (backlog == WAKING_CHUNKS) {
            notifyAll();
        }
        current = LongBuffer.allocate(CHUNK_EVENTS * EVENT_LONGS);
        return true;
    }

    private synchronized int seal() {
        if (current.position() > 0) {
            sealed.add(current.flip());
            current = LongBuffer.allocate(0);
        }
        return sealed.size();
    }

    private synchronized LongBuffer take() {
        return sealed.remove();
    }
}
