package dev.timerlab.internal.recording;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * A ring that carries events from many threads to one, in one order for all threads. It holds only numbers, takes no
 * lock and allocates nothing.
 *
 * <p>A producer claims a slot by advancing {@link #claimed}, fills it, and writes its first word last. The consumer stops
 * at a slot whose first word is zero. It zeroes the slots that it has read before it advances {@link #released}, and no
 * producer claims a slot that is a whole lap ahead of that. Closing sets the sign of {@code claimed}, so every event is
 * either refused or counted there.
 */
final class EventBuffer {
    static final long FULL = -1;
    static final long CLOSED = -2;
    static final int EVENT_BYTES = 32;

    private static final int WORDS = EVENT_BYTES / Long.BYTES;
    private static final Event[] EVENTS = Event.values();

    private final int capacity;
    private final AtomicLongArray words;
    private final AtomicLong claimed = new AtomicLong();

    private volatile long released;

    /** The capacity is a power of two. */
    EventBuffer(int capacity) {
        this.capacity = capacity;
        words = new AtomicLongArray(capacity * WORDS);
    }

    /** Adds an event and returns how many came before it, or returns {@link #FULL} or {@link #CLOSED}. */
    @SuppressWarnings("EnumOrdinal") // The ordinals never leave this class.
    long offer(Event event, int service, long time, long timer, long value, int task) {
        long number;
        do {
            number = claimed.get();
            if (number < 0) {
                return CLOSED;
            }
            if (number - released >= capacity) {
                return FULL;
            }
        } while (!claimed.compareAndSet(number, number + 1));
        int at = firstWord(number);
        words.setPlain(at + 1, time);
        words.setPlain(at + 2, timer);
        words.setPlain(at + 3, value);
        words.setRelease(at, (long) service << 32 | (long) task << 8 | (event.ordinal() + 1));
        return number;
    }

    /** Hands over the oldest events, up to a limit, and returns how many. */
    int drain(EventSink sink, int limit) throws IOException {
        long first = released;
        int count = 0;
        for (; count < limit; count++) {
            int at = firstWord(first + count);
            long head = words.getAcquire(at);
            if (head == 0) {
                break;
            }
            words.setPlain(at, 0);
            sink.accept(
                    EVENTS[(int) (head & 0xFF) - 1],
                    (int) (head >> 32),
                    words.getPlain(at + 1),
                    words.getPlain(at + 2),
                    words.getPlain(at + 3),
                    (int) head >>> 8);
        }
        released = first + count;
        return count;
    }

    /** Refuses all later events. */
    void close() {
        long number;
        do {
            number = claimed.get();
        } while (!claimed.compareAndSet(number, number | Long.MIN_VALUE));
    }

    boolean isClosed() {
        return claimed.get() < 0;
    }

    /** Tells whether every event that was accepted has been drained. */
    boolean isEmpty() {
        return (claimed.get() & Long.MAX_VALUE) == released;
    }

    private int firstWord(long number) {
        return (int) (number & (capacity - 1)) * WORDS;
    }
}
