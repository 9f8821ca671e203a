package dev.timerlab.bench.advice.profile;

import dev.timerlab.bench.trace.TimerEvent;
import dev.timerlab.bench.trace.TimerEvent.EventType;
import dev.timerlab.bench.trace.TracedTimer;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Counts the cancelled timers that a service would hold, if it kept each until its deadline or the next purge. */
final class CancelledPile {
    /** Deadlines are rounded down, by up to this part of the time that is left, so that few are distinct. */
    private static final int PARTS = 256;

    private final NavigableMap<Long, long[]> byDeadline = new TreeMap<>();

    private long now = Long.MIN_VALUE;
    private long held;
    private long most;
    private long liveAtMost;

    /** The count is taken only as time moves on, since older recordings end with a cancel for each timer of a shutdown. */
    void add(TimerEvent event, long liveBefore) {
        if (event.time() > now && held > 0) {
            if (held > most) {
                most = held;
                liveAtMost = liveBefore;
            }
            while (!byDeadline.isEmpty() && byDeadline.firstKey() <= event.time()) {
                held -= byDeadline.pollFirstEntry().getValue()[0];
            }
        }
        now = event.time();
        TracedTimer timer = event.timer();
        if (event.type() == EventType.PURGED) {
            byDeadline.clear();
            held = 0;
        } else if (event.type() == EventType.CANCELLED && timer != null && timer.deadline() > now) {
            long unit = Math.max(1, Long.highestOneBit(Spans.between(now, timer.deadline())) / PARTS);
            byDeadline.computeIfAbsent(timer.deadline() & -unit, any -> new long[1])[0]++;
            held++;
        }
    }

    /** Returns the most that were held, as far as the greatest length that the service's queue was seen to have allows. */
    long most(long mostQueued) {
        return Math.max(0, Math.min(most, mostQueued - liveAtMost));
    }
}
