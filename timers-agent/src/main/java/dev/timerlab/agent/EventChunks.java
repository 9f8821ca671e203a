package dev.timerlab.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A queue of events from many threads to one, which takes no lock. A producer claims a slot in the newest chunk and then
 * fills it. Arrays let the consumer fetch many events from other cores' caches at once, which a linked list would not.
 */
final class EventChunks {
    static final int CHUNK_EVENTS = 512;

    private static final class Chunk {
        final long number;
        final AtomicInteger claimed = new AtomicInteger();
        final AtomicReferenceArray<@Nullable Event> slots = new AtomicReferenceArray<>(CHUNK_EVENTS);
        final AtomicReference<@Nullable Chunk> next = new AtomicReference<>();

        Chunk(long number) {
            this.number = number;
        }
    }

    private volatile Chunk oldest = new Chunk(0);
    private final AtomicReference<Chunk> newest = new AtomicReference<>(oldest);

    /** The slots of the oldest chunk that have been taken. */
    private int taken;

    /** Adds an event, and returns how many were waiting, as a multiple of the chunks' size. */
    long add(Event event) {
        while (true) {
            Chunk chunk = Objects.requireNonNull(newest.get());
            int slot = chunk.claimed.getAndIncrement();
            if (slot < CHUNK_EVENTS) {
                chunk.slots.setRelease(slot, event);
                return (chunk.number - oldest.number) * CHUNK_EVENTS;
            }
            if (chunk.next.get() == null) {
                chunk.next.compareAndSet(null, new Chunk(chunk.number + 1));
            }
            newest.compareAndSet(chunk, Objects.requireNonNull(chunk.next.get()));
        }
    }

    /** Takes up to a chunk of events, in order. It stops at a slot that is claimed but not yet filled. */
    List<Event> take() {
        Chunk next = oldest.next.get();
        if (taken == CHUNK_EVENTS && next != null) {
            oldest = next;
            taken = 0;
        }
        AtomicReferenceArray<@Nullable Event> slots = oldest.slots;
        List<Event> events = new ArrayList<>(CHUNK_EVENTS - taken);
        for (; taken < CHUNK_EVENTS; taken++) {
            Event event = slots.get(taken);
            if (event == null) {
                break;
            }
            slots.setPlain(taken, null);
            events.add(event);
        }
        return events;
    }
}
