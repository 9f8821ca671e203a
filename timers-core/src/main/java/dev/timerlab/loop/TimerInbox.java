package dev.timerlab.loop;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * The timers that other threads have changed: a lock-free ring with many producers, and one consumer at a time.
 *
 * <p>A producer first claims a slot and then fills it, and may be descheduled in between. The consumer does not wait for
 * it: it reads on past the gap, but frees only the slots before it. The later entries are then read again next time, which
 * is harmless, because an entry only says "look at this timer".
 *
 * <p>It is a ring, and not a list linked through the timers, because each reference written into an old object makes work
 * for the garbage collector.
 */
final class TimerInbox {
    static final int CAPACITY = 1 << 13;
    static final int FULL = -1;
    static final int BATCH = 64;

    // The two counters lie on cache lines of their own.
    private static final int TAIL = 16;
    private static final int HEAD = 32;

    private final AtomicLongArray counters = new AtomicLongArray(48);
    private final AtomicReferenceArray<LoopTimer> slots = new AtomicReferenceArray<>(CAPACITY);

    private final LoopTimer[] batch = new LoopTimer[BATCH];

    /** Takes a few timers at a time, so that it can overlap their cache misses. */
    interface Reader {
        void read(LoopTimer[] timers, int count);
    }

    /** Adds a timer and returns about how many were there before it, or {@link #FULL}. */
    int offer(LoopTimer timer) {
        while (true) {
            long tail = counters.get(TAIL);
            long backlog = tail - counters.get(HEAD);
            if (backlog >= CAPACITY) {
                return FULL;
            }
            if (counters.compareAndSet(TAIL, tail, tail + 1)) {
                slots.set(slot(tail), timer);
                return (int) backlog;
            }
        }
    }

    /** Hands over every timer whose offer has returned, in order. If the reader throws, nothing is removed. */
    void drain(Reader reader) {
        long head = counters.get(HEAD);
        long tail = counters.get(TAIL);
        long firstGap = tail;
        for (long at = head; at < tail; ) {
            int count = 0;
            for (; at < tail && count < BATCH; at++) {
                LoopTimer timer = slots.get(slot(at));
                if (timer == null) {
                    firstGap = Math.min(firstGap, at);
                } else {
                    batch[count++] = timer;
                }
            }
            try {
                reader.read(batch, count);
            } finally {
                Arrays.fill(batch, 0, count, null);
            }
        }
        if (firstGap > head) {
            for (long at = head; at < firstGap; at++) {
                slots.setPlain(slot(at), null);
            }
            counters.setRelease(HEAD, firstGap);
        }
    }

    private static int slot(long position) {
        return (int) position & (CAPACITY - 1);
    }
}
