package dev.timerlab.agent;

import dev.timerlab.Deadlines;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Carries events from the program's threads to the agent's, in one order for all threads.
 *
 * <p>Hooks run inside the program's locks, and inside the JDK's scheduler of virtual threads. So adding an event takes no
 * lock, never parks and throws nothing: it is one compare-and-set on a stack, which the agent's thread takes whole. When
 * the program outruns that thread, each event spins for some microseconds, and longer as the backlog grows. If even that
 * does not help, all later events are refused, so a recording may stop early but never has a gap.
 */
final class EventQueue extends Bridge {
    private static final String FELL_BEHIND =
            "the recording stopped early because the agent fell too far behind the program";
    private static final String NO_MEMORY = "the recording stopped early because the program's heap or stack was full";

    /** An event takes 56 bytes, and may hold a task for a moment, so the backlog is a small share of the heap. */
    private static final int MOST_EVENTS =
            (int) Math.min(1 << 19, Runtime.getRuntime().maxMemory() / 2048);

    private static final int FREE_EVENTS = MOST_EVENTS / 4;
    private static final long LONGEST_SPIN_NANOS = 100_000;

    private final long origin = System.nanoTime();
    private final AtomicReference<@Nullable Event> newest = new AtomicReference<>();

    private volatile @Nullable String problem;

    @Override
    public void scheduled(String kind, Object service, Object timer, long since, long delayNanos) {
        add(Event.Type.SCHEDULED, timer, service, kind, since, delayNanos);
    }

    @Override
    public void rearmed(String kind, Object service, Object timer, long since, long delayNanos) {
        add(Event.Type.REARMED, timer, service, kind, since, delayNanos);
    }

    @Override
    public void moved(Object timer, long since, long delayNanos) {
        add(Event.Type.MOVED, timer, Thread.currentThread(), "", since, delayNanos);
    }

    @Override
    public void entering(Object timer) {
        add(Event.Type.ENTERING, timer);
    }

    @Override
    public void fired(Object timer) {
        add(Event.Type.FIRED, timer);
    }

    @Override
    public void left(Object timer) {
        add(Event.Type.LEFT, timer);
    }

    @Override
    public void cancelled(Object timer) {
        add(Event.Type.CANCELLED, timer);
    }

    @Override
    public void ended(Object service) {
        add(Event.Type.ENDED, service);
    }

    @Override
    public Object read(Object object, String field) {
        return Fields.require(object, field);
    }

    /** Says why events are being refused, if they are. */
    @Nullable
    String problem() {
        return problem;
    }

    /** Takes the waiting events, and returns the oldest, which links to the others in order. */
    @Nullable
    Event takeAll() {
        Event oldest = null;
        for (Event event = newest.getAndSet(null), older; event != null; event = older) {
            older = event.next;
            event.next = oldest;
            oldest = event;
        }
        return oldest;
    }

    private void add(Event.Type type, Object subject) {
        add(type, subject, Thread.currentThread(), "", origin, 0);
    }

    private void add(Event.Type type, Object subject, Object context, String kind, long since, long delay) {
        if (problem != null) {
            return;
        }
        try {
            long now = System.nanoTime();
            int backlog =
                    push(new Event(type, subject, context, kind, now - origin, Deadlines.after(since - origin, delay)));
            if (backlog > FREE_EVENTS) {
                slowDown(now, backlog);
            }
        } catch (VirtualMachineError full) {
            problem = NO_MEMORY;
        }
    }

    /** Returns how many events were waiting. */
    private int push(Event event) {
        Event before;
        do {
            before = newest.get();
            event.next = before;
            event.backlog = before == null ? 0 : before.backlog + 1;
        } while (!newest.compareAndSet(before, event));
        return event.backlog;
    }

    private void slowDown(long now, int backlog) {
        if (backlog >= MOST_EVENTS) {
            problem = FELL_BEHIND;
            return;
        }
        long end = now + LONGEST_SPIN_NANOS * (backlog - FREE_EVENTS) / MOST_EVENTS;
        while (System.nanoTime() - end < 0) {
            Thread.onSpinWait();
        }
    }
}
