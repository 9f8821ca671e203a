package dev.timerlab.bench.trace;

import dev.timerlab.Deadlines;
import dev.timerlab.TimerQueue;
import dev.timerlab.bench.trace.TimerEvent.EventType;
import dev.timerlab.internal.recording.Event;
import dev.timerlab.queue.FourAryHeap;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows timers through the rows of a recording, whose writer only wrote down what its hooks saw.
 *
 * <p>Every {@code fire} row is a firing, so a timer that is unknown fires too. Any other row of an unknown timer is ignored.
 * Two endings are in doubt until a second has passed: a cancel of a timer that is due, since the service may have decided
 * to run it all the same; and a wrapper being taken, since its timer's own row may follow. So rows are read ahead, within
 * a limit, and an ending is passed on only if it is still its timer's.
 */
final class EventMatcher implements TimerEvents {
    private static final int MOST_AHEAD = 1 << 18;
    private static final long DOUBT_NANOS = 1_000_000_000;

    /** A service whose clock has whole milliseconds may fire a timer this much before its deadline. */
    private static final long EARLY_NANOS = 2_000_000;

    private record Run(TracedTimer timer, long start) {}

    private final Supplier<@Nullable RecordedRow> source;
    private final Queue<TimerEvent> ahead = new ArrayDeque<>();
    private final TimersByName pending = new TimersByName(timer -> timer.ending == null);
    private final TimersByName doubtful = new TimersByName(timer -> timer.inDoubt);
    private final TimerQueue<TracedTimer> byDeadline = new FourAryHeap<>();
    private final Map<String, Run> running = new LinkedHashMap<>();

    private long rows;
    private long operations;
    private long now;
    private boolean atEnd;
    private boolean firesAnonymously;
    private boolean wrappersPassCallsOn;

    EventMatcher(Supplier<@Nullable RecordedRow> source) {
        this.source = source;
    }

    @Override
    public @Nullable TimerEvent next() {
        while (!ahead.isEmpty() || readRow()) {
            TimerEvent event = ahead.poll();
            if (event != null && isValid(event)) {
                operations += event.isOperation() ? 1 : 0;
                return event;
            }
        }
        TracedTimer left = byDeadline.poll(Long.MAX_VALUE);
        return left == null ? null : TimerEvent.of(now, EventType.LEFT_PENDING, left);
    }

    @Override
    public boolean hasTrueFirings() {
        return true;
    }

    @Override
    public long rows() {
        return operations;
    }

    /** Reads ahead to the event that ends a timer. Returns null if it has none, or if that is too far ahead. */
    @Nullable
    TimerEvent endingOf(TracedTimer timer) {
        while (timer.ending == null && ahead.size() < MOST_AHEAD && readRow()) {
            // The row may have ended it.
        }
        settle(timer);
        return timer.ending;
    }

    private boolean isValid(TimerEvent event) {
        TracedTimer timer = event.timer();
        if (timer == null
                || !(event.type() == EventType.CANCELLED
                        || event.type() == EventType.DROPPED
                        || event.type() == EventType.FIRED)) {
            return true;
        }
        settle(timer);
        return event.equals(timer.ending);
    }

    private void settle(TracedTimer timer) {
        while (timer.inDoubt
                && now < Deadlines.after(Objects.requireNonNull(timer.ending).time(), DOUBT_NANOS)
                && ahead.size() < MOST_AHEAD
                && readRow()) {
            // The row may have replaced its ending.
        }
        removeDoubt(timer);
    }

    private boolean readRow() {
        if (atEnd) {
            return false;
        }
        RecordedRow row = source.get();
        if (row == null) {
            atEnd = true;
            List.copyOf(running.keySet()).forEach(name -> finishRun(name, EventType.RAN));
            return true;
        }
        rows++;
        now = row.time();
        if (row.event() == null) {
            add(EventType.POLL, null);
        } else {
            apply(row.event(), row);
        }
        return true;
    }

    private void apply(Event event, RecordedRow row) {
        switch (event) {
            case SCHEDULE -> begin(EventType.SET, TracedTimer.set(row.timer(), rows, row.detail(), now, row.value()));
            case RESCHEDULE -> move(row.timer(), row.value());
            case CANCEL -> cancel(row.timer(), EventType.CANCELLED);
            case DROP -> cancel(row.timer(), EventType.DROPPED);
            case FIRE -> fire(row.timer());
            case FIRE_NEXT -> {
                firesAnonymously = true;
                end(byDeadline.poll(Long.MAX_VALUE), EventType.FIRED, false);
            }
            case DONE -> finishRun(row.timer(), EventType.RAN);
            case THROW -> finishRun(row.timer(), EventType.THREW);
            case WRAP -> wrap(pending.find(row.timer()), Objects.requireNonNull(row.detail()));
            case TAKE -> end(wrappersPassCallsOn ? null : pending.find(row.timer()), EventType.FIRED, true);
            case CLEAR -> {
                for (TracedTimer timer; (timer = byDeadline.poll(Long.MAX_VALUE)) != null; ) {
                    end(timer, EventType.DROPPED, isDue(timer));
                }
            }
            case PURGE -> ahead.add(new TimerEvent(now, EventType.PURGED, null, row.value()));
        }
    }

    private void begin(EventType type, TracedTimer timer) {
        timer.id = byDeadline.schedule(timer.deadline(), timer);
        pending.add(timer);
        add(type, timer);
    }

    private void move(String name, long deadline) {
        TracedTimer old = findPending(name);
        if (old != null) {
            end(old, EventType.REPLACED, false);
            begin(EventType.MOVED, old.moved(name, now, deadline));
        }
    }

    private void cancel(String name, EventType type) {
        TracedTimer timer = findPending(name);
        TracedTimer taken = timer == null ? doubtful.find(name) : null;
        if (taken != null && Objects.requireNonNull(taken.ending).isFiring()) {
            timer = taken;
        }
        end(timer, type, timer != null && isDue(timer));
    }

    /** A wrapper and the timer inside it may both report one run. */
    private void fire(String name) {
        TracedTimer timer = pending.find(name);
        timer = timer == null ? doubtful.find(name) : timer;
        if (timer == null && running.containsKey(name)) {
            return;
        }
        timer = timer == null ? TracedTimer.unseen(name, rows, now) : timer;
        end(timer, EventType.STARTED, false);
        Run run = new Run(timer, now);
        running.put(timer.name, run);
        if (timer.wrapper != null) {
            wrappersPassCallsOn = true;
            running.put(timer.wrapper, run);
        }
    }

    private void finishRun(String name, EventType type) {
        Run run = running.get(name);
        if (run != null) {
            running.remove(run.timer().name);
            running.remove(run.timer().wrapper);
            ahead.add(new TimerEvent(now, type, run.timer(), now - run.start()));
        }
    }

    private void wrap(@Nullable TracedTimer timer, String wrapper) {
        if (timer != null && timer.wrapper == null) {
            timer.wrapper = wrapper;
            pending.add(wrapper, timer);
            add(EventType.WRAPPED, timer);
        }
    }

    /**
     * A queue does not say which timer it fired, so the earliest is assumed, say A. A coarse wheel may really have fired B,
     * which was due in the same tick. If the program then cancels or moves A, the earliest timer takes A's place.
     */
    private @Nullable TracedTimer findPending(String name) {
        TracedTimer timer = pending.find(name);
        return timer == null && firesAnonymously ? byDeadline.poll(Long.MAX_VALUE) : timer;
    }

    private void end(@Nullable TracedTimer timer, EventType type, boolean inDoubt) {
        if (timer != null) {
            removeDoubt(timer);
            byDeadline.cancel(timer.id);
            timer.ending = add(type, timer);
            pending.forget(timer);
            if (inDoubt) {
                timer.inDoubt = true;
                doubtful.add(timer);
            }
        }
    }

    private void removeDoubt(TracedTimer timer) {
        if (timer.inDoubt) {
            timer.inDoubt = false;
            doubtful.forget(timer);
        }
    }

    private boolean isDue(TracedTimer timer) {
        return Deadlines.after(now, EARLY_NANOS) >= timer.deadline();
    }

    private TimerEvent add(EventType type, @Nullable TracedTimer timer) {
        TimerEvent event = TimerEvent.of(now, type, timer);
        ahead.add(event);
        return event;
    }
}
