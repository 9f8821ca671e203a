package dev.timerlab.trace;

import dev.timerlab.TimerQueue;
import dev.timerlab.internal.TimerObserver;
import dev.timerlab.internal.recording.Event;
import dev.timerlab.loop.Clock;
import dev.timerlab.loop.LoopTimer;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes every call to a queue, and records those that changed it.
 *
 * <p>The queue of a {@link dev.timerlab.loop.TimerLoop} sees only some of what happens to the loop's timers: one that is
 * cancelled while it is still in the inbox never reaches it. So a loop that is built on this queue is recorded through an
 * observer, and the queue itself then records nothing.
 */
final class RecordedQueue<T> implements TimerQueue<T>, TimerObserver.Factory {
    private static final String HIDDEN_FROM_LOOP =
            "the recording stopped early because its queue is hidden from the loop"
                    + " that uses it: record the loop with wrap(LoopBuilder)";

    private static final String OTHER_CLOCK =
            "the times are unreliable: the recorder's clock is not the one that polls use";

    /** A poll's time that is further than this from the clock's was not read from that clock. */
    private static final long CLOCK_TOLERANCE = 60_000_000_000L;

    private final TimerQueue<T> queue;
    private final Clock clock;
    private final Recording events;

    private boolean clocksCompared;
    private boolean loopIsObserved;

    RecordedQueue(TimerQueue<T> queue, Clock clock, Recording events) {
        this.queue = queue;
        this.clock = clock;
        this.events = events;
    }

    @Override
    public TimerObserver observe(Clock loopClock) {
        if (loopIsObserved) {
            throw new IllegalStateException("a recorded queue can serve only one loop");
        }
        loopIsObserved = true;
        return new RecordedLoop(loopClock, events);
    }

    @Override
    public long schedule(long deadline, T payload) {
        if (payload instanceof LoopTimer && !loopIsObserved) {
            events.writer().stop(HIDDEN_FROM_LOOP);
        }
        long id = queue.schedule(deadline, payload);
        record(Event.SCHEDULE, id, deadline);
        return id;
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        boolean pending = queue.reschedule(id, deadline);
        if (pending) {
            record(Event.RESCHEDULE, id, deadline);
        }
        return pending;
    }

    @Override
    public boolean cancel(long id) {
        boolean pending = queue.cancel(id);
        if (pending) {
            record(Event.CANCEL, id, 0);
        }
        return pending;
    }

    @Override
    public @Nullable T poll(long now) {
        compareClocksOnce(now);
        T payload = queue.poll(now);
        if (payload != null) {
            record(Event.FIRE_NEXT, 0, 0);
        }
        return payload;
    }

    @Override
    public int expire(long now, Consumer<? super T> action) {
        compareClocksOnce(now);
        return queue.expire(now, recorded(action));
    }

    @Override
    public int expire(long now, int limit, Consumer<? super T> action) {
        compareClocksOnce(now);
        return queue.expire(now, limit, recorded(action));
    }

    @Override
    public void clear() {
        queue.clear();
        record(Event.CLEAR, 0, 0);
    }

    @Override
    public long nextPollTime() {
        return queue.nextPollTime();
    }

    @Override
    public long resolution() {
        return queue.resolution();
    }

    @Override
    public boolean ordersTies() {
        return queue.ordersTies();
    }

    @Override
    public int size() {
        return queue.size();
    }

    @Override
    public OptionalLong deadline(long id) {
        return queue.deadline(id);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        queue.forEach(action);
    }

    private void record(Event event, long id, long deadline) {
        if (!loopIsObserved) {
            events.add(event, clock, id, deadline);
        }
    }

    private Consumer<T> recorded(Consumer<? super T> action) {
        Objects.requireNonNull(action, "action");
        return payload -> {
            record(Event.FIRE_NEXT, 0, 0);
            action.accept(payload);
        };
    }

    /** Checks that the first poll's time came from the recorder's clock. A poll at the maximum only drains the queue. */
    private void compareClocksOnce(long now) {
        if (!clocksCompared && !loopIsObserved && now != Long.MAX_VALUE) {
            clocksCompared = true;
            if (Saturating.distance(now, clock.now()) > CLOCK_TOLERANCE) {
                events.warn(OTHER_CLOCK);
            }
        }
    }
}
