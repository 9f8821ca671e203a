package dev.timerlab.bench.trace;

import dev.timerlab.Deadlines;
import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.bench.trace.TimerEvent.EventType;
import org.jspecify.annotations.Nullable;

/**
 * Turns a recording into rows whose replay fires just the timers that the program fired. Every schedule, move and cancel
 * keeps its true time.
 *
 * <p>A replay fires a timer the moment that it is due, while a program fires it later, and may cancel it in between. So a
 * timer that comes due and is not known to fire is moved out of the way, just before its deadline. If it fires after all,
 * or fires early, it is moved to the moment at which it did.
 */
final class PunctualRows implements Rows {
    private final EventMatcher events;

    /** The timers that a replay holds with their true deadlines. */
    private final TimerQueue<TracedTimer> queue = TimerQueues.create();

    private @Nullable TimerEvent waiting;
    private long eventTime = Long.MIN_VALUE;
    private long rowTime = Long.MIN_VALUE;

    PunctualRows(EventMatcher events) {
        this.events = events;
    }

    @Override
    public @Nullable Row next() {
        Row row = null;
        while (row == null) {
            TimerEvent event = waiting == null ? events.next() : waiting;
            if (event == null) {
                // The last firings need a row at or after their deadlines.
                row = eventTime > rowTime ? Row.poll(eventTime) : null;
                break;
            }
            eventTime = event.time();
            TracedTimer due = queue.poll(eventTime);
            waiting = due == null ? null : event;
            row = due == null ? translate(event) : postponeUnlessItFires(due);
        }
        rowTime = row == null ? rowTime : row.time();
        return row;
    }

    private @Nullable Row translate(TimerEvent event) {
        TracedTimer timer = event.timer();
        if (timer == null) {
            return null;
        }
        return switch (event.type()) {
            case SET -> arm(Op.SCHEDULE, timer);
            case MOVED -> arm(Op.RESCHEDULE, timer);
            case REPLACED, CANCELLED, DROPPED -> {
                queue.cancel(timer.replayId);
                yield event.type() == EventType.REPLACED ? null : Row.cancel(eventTime, name(timer));
            }
            case FIRED, STARTED -> {
                if (!timer.wasSeenSet()) {
                    yield new Row(eventTime, Op.SCHEDULE, name(timer), eventTime);
                }
                boolean stillHeld = queue.cancel(timer.replayId) || timer.postponed;
                yield stillHeld ? new Row(eventTime, Op.RESCHEDULE, name(timer), eventTime) : null;
            }
            default -> null;
        };
    }

    private Row arm(Op op, TracedTimer timer) {
        long deadline = timer.deadline();
        if (deadline > eventTime) {
            timer.replayId = queue.schedule(deadline, timer);
        } else {
            deadline = safeDeadline(timer);
        }
        return new Row(eventTime, op, name(timer), deadline);
    }

    private @Nullable Row postponeUnlessItFires(TracedTimer timer) {
        long deadline = safeDeadline(timer);
        return timer.postponed ? new Row(timer.deadline() - 1, Op.RESCHEDULE, name(timer), deadline) : null;
    }

    /** Returns the deadline of a timer that is due: its own if it fires, and otherwise one that comes after its end. */
    private long safeDeadline(TracedTimer timer) {
        TimerEvent ending = events.endingOf(timer);
        timer.postponed = ending == null || !ending.isFiring();
        if (ending == null) {
            return Long.MAX_VALUE;
        }
        return timer.postponed ? Deadlines.after(ending.time(), 1) : timer.deadline();
    }

    private static String name(TracedTimer timer) {
        return "t" + timer.serial();
    }
}
