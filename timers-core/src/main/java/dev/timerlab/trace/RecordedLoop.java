package dev.timerlab.trace;

import dev.timerlab.internal.TimerObserver;
import dev.timerlab.loop.Clock;
import dev.timerlab.trace.EventBuffer.Kind;
import java.util.IdentityHashMap;

/** Records every change to a loop's timers. The loop calls it under its monitor, so it needs no lock of its own. */
final class RecordedLoop implements TimerObserver {
    private final Clock clock;
    private final EventBuffer events;
    private final IdentityHashMap<Object, Long> ids = new IdentityHashMap<>();

    private long lastId;

    RecordedLoop(Clock clock, EventBuffer events) {
        this.clock = clock;
        this.events = events;
    }

    @Override
    public void scheduled(Object timer, Object task, long deadline) {
        if (events.isOpen()) {
            try {
                ids.put(timer, ++lastId);
            } catch (OutOfMemoryError noRoom) {
                events.stop(EventBuffer.NO_MEMORY);
            }
            events.add(Kind.SCHEDULED, clock, lastId, deadline);
        }
    }

    @Override
    public void moved(Object timer, long deadline) {
        Long id = ids.get(timer);
        if (id != null) {
            events.add(Kind.RESCHEDULED, clock, id, deadline);
        }
    }

    @Override
    public void cancelled(Object timer) {
        end(timer, Kind.CANCELLED);
    }

    @Override
    public void started(Object timer) {
        end(timer, Kind.FIRED);
    }

    /** The timers that are left have come due, and their workers have yet to start them. */
    @Override
    public void ended() {
        for (Long id : ids.values()) {
            events.add(Kind.FIRED, clock, id, 0);
        }
        ids.clear();
        events.close();
    }

    /** A timer has no id if it was scheduled after the recording had ended. */
    private void end(Object timer, Kind kind) {
        Long id = ids.remove(timer);
        if (id != null) {
            events.add(kind, clock, id, 0);
        }
    }
}
