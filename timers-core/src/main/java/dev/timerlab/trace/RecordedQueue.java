package dev.timerlab.trace;

import dev.timerlab.TimerQueue;
import dev.timerlab.loop.Clock;
import dev.timerlab.trace.Events.Kind;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes every call to a queue, and records those that changed it. */
final class RecordedQueue<T> implements TimerQueue<T> {
    /** A poll's time that is further than this from the clock's was not read from that clock. */
    private static final long CLOCK_TOLERANCE = 60_000_000_000L;

    private final TimerQueue<T> queue;
    private final Clock clock;
    private final Events events;

    private boolean clocksCompared;

    RecordedQueue(TimerQueue<T> queue, Clock clock, Events events) {
        this.queue = queue;
        this.clock = clock;
        this.events = events;
    }

    @Override
    public long schedule(long deadline, T payload) {
        long id = queue.schedule(deadline, payload);
        events.add(Kind.SCHEDULED, clock, id, deadline);
        return id;
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        boolean pending = queue.reschedule(id, deadline);
        if (pending) {
            events.add(Kind.RESCHEDULED, clock, id, deadline);
        }
        return pending;
    }

    @Override
    public boolean cancel(long id) {
        boolean pending = queue.cancel(id);
        if (pending) {
            events.add(Kind.CANCELLED, clock, id, 0);
        }
        return pending;
    }

    @Override
    public @Nullable T poll(long now) {
        compareClocksOnce(now);
        T payload = queue.poll(now);
        if (payload != null) {
            events.add(Kind.POLLED, clock, 0, 0);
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
        events.add(Kind.CLEARED, clock, 0, 0);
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

    private Consumer<T> recorded(Consumer<? super T> action) {
        Objects.requireNonNull(action, "action");
        return payload -> {
            events.add(Kind.POLLED, clock, 0, 0);
            action.accept(payload);
        };
    }

    /** A poll at the end of time drains the queue, and says nothing of the clock. */
    private void compareClocksOnce(long now) {
        if (!clocksCompared && now != Long.MAX_VALUE) {
            clocksCompared = true;
            if (Times.distance(now, clock.now()) > CLOCK_TOLERANCE) {
                events.add(Kind.CLOCKS_DIFFER, clock, 0, 0);
            }
        }
    }
}
