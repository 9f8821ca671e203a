package dev.timerlab.loop;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The timers that other threads have started, or have cancelled after they reached the queue. It is lock-free, with many
 * producers and one reader at a time. An entry only says "look at this timer", so reading one twice is harmless.
 *
 * <p>Each stripe of producers fills a chunk, and one compare-and-set both claims a slot and fills it. The producer that
 * finds a chunk full copies the entries that still matter into a new one. A timeout that is cancelled young is dropped
 * there, while it is in that producer's cache, and never reaches the loop's thread. Only if many survive is the chunk kept
 * for the reader, behind the new one. Chunks are never reused, because a store into a young object is the cheapest.
 */
final class TimerInbox {
    /** The most entries that are copied into a new chunk. A chunk has at most four times as many slots. */
    static final int MOST_COPIED = 2048;

    private static final int FEWEST_SLOTS = 256;

    /** Replaces an entry that has been read, so that the timer can be collected. */
    private static final Object READ = new Object();

    private final Stripes stripes;
    private final int fewestSlots;
    private final int mostCopied;

    TimerInbox(Stripes stripes) {
        this(stripes, FEWEST_SLOTS, MOST_COPIED);
    }

    /** Takes the chunks' sizes, so that tests can fill them with a few timers. */
    TimerInbox(Stripes stripes, int fewestSlots, int mostCopied) {
        this.stripes = stripes;
        this.fewestSlots = fewestSlots;
        this.mostCopied = mostCopied;
    }

    /** Adds a timer. If that took a new chunk, it returns how many full ones wait for the reader, and otherwise 0. */
    int offer(Stripe stripe, LoopTimer timer) {
        Chunk chunk = stripe.newest;
        return chunk != null && chunk.add(timer) ? 0 : offerToNewChunk(stripe, chunk, timer);
    }

    /**
     * Hands over every timer whose offer has returned and that still matters, each stripe's in order. If the reader throws,
     * that timer and the later ones stay.
     */
    void drain(Consumer<LoopTimer> reader) {
        for (Stripe stripe : stripes.all) {
            Chunk last = stripe.newest;
            if (last != null) {
                while (last.older != null) {
                    drainOldest(last, reader);
                }
                last.drain(reader);
            }
        }
    }

    /** Shows the entries that {@link #drain} would, in no particular order, and leaves them in place. */
    void forEach(Consumer<LoopTimer> action) {
        for (Stripe stripe : stripes.all) {
            for (Chunk chunk = stripe.newest; chunk != null; chunk = chunk.older) {
                for (int slot = 0; slot < chunk.length() && chunk.get(slot) != null; slot++) {
                    if (chunk.get(slot) instanceof LoopTimer timer) {
                        action.accept(timer);
                    }
                }
            }
        }
    }

    void clear() {
        for (Stripe stripe : stripes.all) {
            stripe.newest = null;
        }
    }

    private static void drainOldest(Chunk last, Consumer<LoopTimer> reader) {
        Chunk newer = last;
        for (Chunk chunk = last.older; chunk != null; newer = chunk, chunk = chunk.older) {
            if (chunk.older == null) {
                chunk.drain(reader);
                newer.older = null;
            }
        }
    }

    private int offerToNewChunk(Stripe stripe, @Nullable Chunk full, LoopTimer timer) {
        Chunk chunk = full;
        do {
            Stripe.NEWEST.compareAndSet(
                    stripe, chunk, chunk == null ? new Chunk(fewestSlots, null) : successorOf(chunk));
            chunk = stripe.newest;
        } while (chunk == null || !chunk.add(timer));
        int waiting = 0;
        for (Chunk older = chunk.older; older != null; older = older.older) {
            waiting++;
        }
        return waiting;
    }

    /** Changes nothing that is shared, so a producer that is descheduled in here holds nobody up. */
    private Chunk successorOf(Chunk full) {
        Object[] survivors = new Object[Math.min(full.length(), mostCopied) + 1];
        int count = 0;
        for (int slot = 0; slot < full.length() && count <= mostCopied; slot++) {
            Object entry = full.get(slot);
            if (entry != READ && entry != null && ((LoopTimer) entry).isPendingOrQueued()) {
                survivors[count++] = entry;
            }
        }
        if (count > mostCopied) {
            return new Chunk(2 * count, full);
        }
        Chunk next = new Chunk(Math.max(fewestSlots, 4 * count), full.older);
        for (int slot = 0; slot < count; slot++) {
            next.setPlain(slot, survivors[slot]);
        }
        next.firstFree = count;
        return next;
    }

    /** Slots are filled from the first on, with no gaps, and never become null again. */
    @SuppressWarnings("serial") // It is never serialized.
    static final class Chunk extends AtomicReferenceArray<@Nullable Object> {
        /** The full chunk before this one, until the reader has finished it. */
        volatile @Nullable Chunk older;

        /** No slot before this one is free. Producers race to write it, but every value that they write is true. */
        int firstFree;

        private int firstUnread;

        Chunk(int slots, @Nullable Chunk older) {
            super(slots);
            this.older = older;
        }

        boolean add(LoopTimer timer) {
            for (int slot = firstFree; slot < length(); slot++) {
                if (compareAndSet(slot, null, timer)) {
                    firstFree = slot + 1;
                    return true;
                }
            }
            return false;
        }

        /** Finds the end first, so that it does not trail a producer and take each cache line from it. */
        void drain(Consumer<LoopTimer> reader) {
            int end = firstUnread;
            while (end < length() && get(end) != null) {
                end++;
            }
            int slot = firstUnread;
            try {
                for (; slot < end; slot++) {
                    reader.accept((LoopTimer) Objects.requireNonNull(get(slot)));
                    setRelease(slot, READ);
                }
            } finally {
                if (slot != firstUnread) {
                    firstUnread = slot;
                }
            }
        }
    }
}
