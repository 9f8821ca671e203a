package dev.timerlab.agent.tracking;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The services that are open, by the program's objects and by their numbers. A service that has ended takes no room. */
public final class Services {
    /** The most that can be open at once. */
    public static final int MOST_OPEN = 4000;

    /** A service is in the slot of its number's last bits. */
    public static final int SLOTS = 8192;

    private final WeakTable<Service> byObject = new WeakTable<>(service -> service.closed);
    private final AtomicReferenceArray<@Nullable Service> slots = new AtomicReferenceArray<>(SLOTS);
    private final AtomicInteger open = new AtomicInteger();
    private final AtomicInteger numbers = new AtomicInteger();

    private volatile boolean leftOut;

    /** Returns the open service that has this object as its instance or as an alias. */
    public @Nullable Service find(@Nullable Object key) {
        Service service = key == null ? null : byObject.get(key);
        return service == null || service.closed ? null : service;
    }

    public @Nullable Service numbered(int number) {
        Service service = inSlot(number & (SLOTS - 1));
        return service != null && service.number == number ? service : null;
    }

    public @Nullable Service inSlot(int slot) {
        return slots.get(slot);
    }

    /** Lets a part of a service, such as its queue, stand for it. */
    public void alias(Object part, Service service) {
        byObject.putIfAbsent(part, service);
    }

    public void close(Service service) {
        service.closed = true;
        slots.set(service.number & (SLOTS - 1), null);
        open.decrementAndGet();
    }

    /** Tells whether a timer went unrecorded because too many services were open. */
    public boolean hasLeftOut() {
        return leftOut;
    }

    void leaveOut() {
        leftOut = true;
    }

    /** Returns null if there is no room. */
    @Nullable
    Service register(ServiceKind kind, Object instance, CreationSite site) {
        if (open.incrementAndGet() > MOST_OPEN) {
            open.decrementAndGet();
            return null;
        }
        Service added;
        do {
            added = new Service(kind, numbers.incrementAndGet() & Integer.MAX_VALUE, instance, site);
        } while (!slots.compareAndSet(added.number & (SLOTS - 1), null, added));
        Service first = byObject.putIfAbsent(instance, added);
        if (first != added) {
            close(added);
        }
        return first;
    }

    /** Half of the room is kept for services that have a timer. */
    boolean hasRoomForUnused() {
        return open.get() < MOST_OPEN / 2;
    }
}
