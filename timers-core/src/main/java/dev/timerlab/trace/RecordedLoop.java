package dev.timerlab.trace;

import dev.timerlab.internal.TimerObserver;
import dev.timerlab.internal.recording.Event;
import dev.timerlab.loop.Clock;
import java.util.IdentityHashMap;

/** Records every change to a loop's timers. The loop calls it under its monitor, so it needs no lock of its own. */
final class RecordedLoop implements TimerObserver {
    private final Clock clock;
    private final Recording events;
    private final IdentityHashMap<Object, Long> ids = new IdentityHashMap<>();

    private long lastId;
    private boolean ended;

    RecordedLoop(Clock clock, Recording events) {
        this.clock = clock;
        this.events = events;
    }

    @Override
    public void scheduled(Object timer, Object task, long deadline) {
        if (events.writer().isOpen()) {
            try {
                ids.put(timer, ++lastId);
            } catch (OutOfMemoryError noRoom) {
                events.writer().fail(noRoom);
            }
            add(Event.SCHEDULE, timer, deadline);
        }
    }

    @Override
    public void moved(Object timer, long deadline) {
        add(Event.RESCHEDULE, timer, deadline);
    }

    @Override
    public void cancelled(Object timer) {
        add(Event.CANCEL, timer, 0);
        ids.remove(timer);
    }

    @Override
    public void started(Object timer) {
        add(Event.FIRE, timer, 0);
    }

    @Override
    public void finished(Object timer, boolean periodicDied) {
        add(periodicDied ? Event.THROW : Event.DONE, timer, 0);
        ids.remove(timer);
        finishIfOver();
    }

    /** The timers that are left have come due, so the recording goes on until their workers have run them. */
    @Override
    public void ended() {
        ended = true;
        finishIfOver();
    }

    private void finishIfOver() {
        if (ended && ids.isEmpty()) {
            events.writer().finish();
        }
    }

    /** A timer has no id if it was scheduled after the recording had ended. */
    private void add(Event event, Object timer, long deadline) {
        Long id = ids.get(timer);
        if (id != null) {
            events.add(event, clock, id, deadline);
        }
    }
}
