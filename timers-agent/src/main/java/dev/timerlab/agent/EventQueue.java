package dev.timerlab.agent;

import dev.timerlab.Deadlines;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Carries events from the program's threads to the agent's, in one order for all threads.
 *
 * <p>Hooks run inside the program's locks, and inside the JDK's scheduler of virtual threads. So adding an event takes no
 * lock, never parks and throws nothing: it costs one atomic increment. When the program outruns the agent's thread,
 * each event spins for some microseconds, and longer as the backlog grows. If even that does not help, all later
 * events are refused, so a recording may stop early but never has a gap.
 */
final class EventQueue extends Bridge {
    private static final String FELL_BEHIND =
            "the recording stopped early because the agent fell too far behind the program";
    private static final String NO_MEMORY = "the recording stopped early because the program's heap or stack was full";

    /** An event takes 56 bytes, and may hold a task for a moment, so the backlog is a small share of the heap. */
    private static final int MOST_EVENTS =
            (int) Math.min(1 << 19, Runtime.getRuntime().maxMemory() / 2048);

    private static final int FREE_EVENTS = MOST_EVENTS / 4;
    private static final int WAKING_EVENTS = FREE_EVENTS / 2 / EventChunks.CHUNK_EVENTS * EventChunks.CHUNK_EVENTS;
    private static final long LONGEST_SPIN_NANOS = 100_000;

    private final long origin = System.nanoTime();
    private final EventChunks waiting = new EventChunks();

    private final Thread consumer;

    private volatile @Nullable String problem;

    /** The consumer is woken before its time when a backlog builds up. */
    EventQueue(Thread consumer) {
        this.consumer = consumer;
    }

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

    /** Takes the next few events; none if there are none. */
    List<Event> take() {
        return waiting.take();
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
            long backlog = waiting.add(
                    new Event(type, subject, context, kind, now - origin, Deadlines.after(since - origin, delay)));
            if (backlog == WAKING_EVENTS) {
                LockSupport.unpark(consumer);
            } else if (backlog > FREE_EVENTS) {
                slowDown(now, backlog);
            }
        } catch (VirtualMachineError full) {
            problem = NO_MEMORY;
        }
    }

    private void slowDown(long now, long backlog) {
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
