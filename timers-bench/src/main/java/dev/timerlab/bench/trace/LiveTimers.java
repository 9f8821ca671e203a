package dev.timerlab.bench.trace;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The timers that are pending at a point in a trace, by name. A name is forgotten when its timer ends. */
final class LiveTimers {
    private static final class Timer {
        final String name;
        long id;

        Timer(String name) {
            this.name = name;
        }
    }

    private final Map<String, Timer> byName = new HashMap<>();
    private final TimerQueue<Timer> queue = TimerQueues.create();

    void advanceTo(long time) {
        queue.expire(time, timer -> byName.remove(timer.name));
    }

    boolean isLive(String name) {
        return byName.containsKey(name);
    }

    /** Leaves the timer pending at the deadline, and tells whether it was pending before. */
    boolean arm(String name, long deadline) {
        Timer timer = byName.computeIfAbsent(name, Timer::new);
        boolean moved = queue.reschedule(timer.id, deadline);
        if (!moved) {
            timer.id = queue.schedule(deadline, timer);
        }
        return moved;
    }

    boolean cancel(String name) {
        Timer timer = byName.remove(name);
        return timer != null && queue.cancel(timer.id);
    }

    void play(Row row) {
        advanceTo(row.time());
        switch (row.op()) {
            case SCHEDULE, RESCHEDULE -> arm(row.timer(), row.deadline());
            case CANCEL -> cancel(row.timer());
            case POLL -> {}
        }
    }

    /** Removes the timer that would fire first, and returns a row that starts it at this time; null if none is left. */
    @Nullable
    Row takeAsRow(long time) {
        while (queue.size() > 0) {
            // An exact queue that is polled only at its own times gives up each timer just at its deadline.
            long deadline = queue.nextPollTime();
            Timer timer = queue.poll(deadline);
            if (timer != null) {
                byName.remove(timer.name);
                return new Row(time, Op.SCHEDULE, timer.name, deadline);
            }
        }
        return null;
    }
}
