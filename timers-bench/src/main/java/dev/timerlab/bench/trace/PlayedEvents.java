package dev.timerlab.bench.trace;

import dev.timerlab.bench.trace.TimerEvent.EventType;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The events of a trace that has no firings of its own, as an exact queue plays it. */
final class PlayedEvents implements TimerEvents {
    private final Rows rows;
    private final Queue<TimerEvent> ready = new ArrayDeque<>();
    private final Map<String, TracedTimer> byName = new LinkedHashMap<>();
    private final TracePlayer<TracedTimer> player = new TracePlayer<>(this::fired);

    private long count;
    private long now;
    private @Nullable Iterator<TracedTimer> left;

    PlayedEvents(Rows rows) {
        this.rows = rows;
    }

    @Override
    public @Nullable TimerEvent next() {
        if (ready.isEmpty() && left == null) {
            Row row = rows.next();
            if (row == null) {
                player.advanceTo(now);
                left = byName.values().iterator();
            } else {
                play(row);
            }
        }
        if (ready.isEmpty() && left != null && left.hasNext()) {
            return TimerEvent.of(now, EventType.LEFT_PENDING, left.next());
        }
        return ready.poll();
    }

    @Override
    public boolean hasTrueFirings() {
        return false;
    }

    @Override
    public long rows() {
        return count;
    }

    private void play(Row row) {
        count++;
        now = row.time();
        player.advanceTo(now);
        if (row.op() == Op.POLL) {
            add(EventType.POLL, null);
            return;
        }
        TracedTimer old = byName.remove(row.timer());
        if (old != null) {
            player.apply(Op.CANCEL, old, 0);
            add(row.op() == Op.CANCEL ? EventType.CANCELLED : EventType.REPLACED, old);
        } else if (row.op() == Op.CANCEL) {
            add(EventType.IDLE_CANCEL, null);
        }
        if (row.op() != Op.CANCEL) {
            long due = Math.max(now, row.deadline());
            TracedTimer timer = old == null
                    ? TracedTimer.set(row.timer(), count, null, now, due)
                    : old.moved(row.timer(), now, due);
            byName.put(row.timer(), timer);
            player.apply(Op.SCHEDULE, timer, due);
            add(old == null ? EventType.SET : EventType.MOVED, timer);
        }
    }

    private void fired(TracedTimer timer) {
        byName.remove(timer.name);
        ready.add(TimerEvent.of(timer.deadline(), EventType.FIRED, timer));
    }

    private void add(EventType type, @Nullable TracedTimer timer) {
        ready.add(TimerEvent.of(now, type, timer));
    }
}
