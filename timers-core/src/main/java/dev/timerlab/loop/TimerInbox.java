package dev.timerlab.loop;

import java.lang.invoke.VarHandle;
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
    /** Is shown each entry of a batch twice, with a full fence between the two rounds. */
    interface Reader {
        void read(LoopTimer timer);

        void readAgain(LoopTimer timer);
    }

    /** Replaces an entry that has been read, so that the timer can be collected. */
    private static final Object READ = new Object();

    private final Stripes stripes;
    private final int fewestSlots;
    private final int mostCopied;

    TimerInbox(Stripes stripes, Sizes sizes) {
        this.stripes = stripes;
        fewestSlots = sizes.fewestSlots();
        mostCopied = sizes.mostCopied();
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
    void drain(Reader reader) {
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

    /** Tells the reader whether {@link #drain} would find anything in a stripe. */
    boolean hasUnread(Stripe stripe) {
        Chunk last = stripe.newest;
        return last != null && (last.older != null || last.isFilled(last.firstUnread));
    }

    /** Shows the entries that {@link #drain} would, in no particular order, and leaves them in place. */
    void forEach(Consumer<LoopTimer> action) {
        for (Stripe stripe : stripes.all) {
            for (Chunk chunk = stripe.newest; chunk != null; chunk = chunk.older) {
                for (int slot = 0; chunk.isFilled(slot); slot++) {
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

    private static void drainOldest(Chunk last, Reader reader) {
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

        boolean isFilled(int slot) {
            return slot < length() && get(slot) != null;
        }

        /** Finds the end first, so that it does not trail a producer and take each cache line from it. */
        void drain(Reader reader) {
            int end = firstUnread;
            while (isFilled(end)) {
                end++;
            }
            int read = firstUnread;
            try {
                for (; read < end; read++) {
                    reader.read(timer(read));
                }
            } finally {
                if (read != firstUnread) {
                    finish(read, reader);
                }
            }
        }

        private void finish(int end, Reader reader) {
            VarHandle.fullFence();
            int first = firstUnread;
            firstUnread = end;
            for (int slot = first; slot < end; slot++) {
                LoopTimer timer = timer(slot);
                setRelease(slot, READ);
                reader.readAgain(timer);
            }
        }

        private LoopTimer timer(int slot) {
            return (LoopTimer) Objects.requireNonNull(get(slot));
        }
    }
}
