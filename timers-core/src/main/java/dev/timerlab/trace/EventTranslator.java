package dev.timerlab.trace;

import dev.timerlab.Deadlines;
import dev.timerlab.TimerQueue;
import dev.timerlab.queue.FourAryHeap;
import dev.timerlab.trace.EventBuffer.Kind;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;

/**
 * Turns events into rows whose replay fires just the timers that the program fired. It runs on the writer's thread.
 *
 * <p>A replay fires a timer the moment that it is due, while a program fires it a little later, and may cancel it in
 * between. So one invariant holds: <em>the file's time stays below the deadline of every timer that the program still
 * holds</em>. While a timer is overdue, rows get the time just before its deadline, and a deadline that is already past
 * is written as the next nanosecond. A replay may therefore fire a timer some rows later than the program did. That does
 * no harm, because no two timers in the file share a name.
 */
final class EventTranslator implements EventBuffer.Handler {
    private static final long LONG_OVERDUE = 1_000_000_000;
    private static final int LONGEST_FACT = 160;
    private static final String STEPPED_BACK = "the program's clock stepped back; later times are shifted forward";
    private static final String HELD_BACK =
            "a timer was over a second overdue; rows of that time carry its deadline as theirs";
    private static final String OTHER_CLOCK =
            "the times are unreliable: the recorder's clock is not the one that polls use";

    private static final class Timer {
        final long name;
        long programId;
        long heapId;
        long deadline;

        Timer(long name) {
            this.name = name;
        }
    }

    private final TraceFile file;
    private final Map<Long, Timer> byProgramId = new HashMap<>();
    /** A heap, as its next poll time is exactly its earliest deadline. */
    private final TimerQueue<Timer> pending = new FourAryHeap<>();

    /** Notes about the service, which wait for the first event to give them a time. */
    private final Queue<String> facts = new ArrayDeque<>();

    private long names;
    private long lastReading = Long.MIN_VALUE;
    /** The sum of the clock's steps back. */
    private long shift;
    /** The program's time, shifted. It stays below the maximum, which leaves room for a deadline after it. */
    private long now = Long.MIN_VALUE;

    /** The latest deadline of a fired timer, which the file must reach before it ends. */
    private long latestFired = Long.MIN_VALUE;

    EventTranslator(TraceFile file) {
        this.file = file;
    }

    @Override
    public void handle(Kind kind, long time, long id, long deadline) throws IOException {
        advance(time);
        writeFacts();
        switch (kind) {
            case SCHEDULED -> {
                long at = rowTime();
                Timer timer = track(new Timer(++names), id, at, Deadlines.after(deadline, shift));
                file.schedule(at, timer.name, timer.deadline);
                if (Saturating.distance(at, now) > LONG_OVERDUE) {
                    file.noteOnce(at, HELD_BACK);
                }
            }
            case RESCHEDULED -> {
                long at = rowTime();
                move(release(id), id, at, Deadlines.after(deadline, shift));
            }
            case CANCELLED -> file.cancel(rowTime(), release(id).name);
            case FIRED -> fired(release(id));
            case POLLED -> fired(releaseEarliest());
            case CLEARED -> {
                while (pending.size() > 0) {
                    file.cancel(rowTime(), releaseEarliest().name);
                }
            }
            case CLOCKS_DIFFER -> file.noteOnce(rowTime(), OTHER_CLOCK);
        }
    }

    /** Notes a fact about the service. Its value is cut down to a short text that needs no quotes. */
    void describe(String name, Object value) throws IOException {
        String text = value.toString();
        String start = text.substring(0, Math.min(text.length(), LONGEST_FACT));
        facts.add("service." + name + "=" + start.replaceAll("[^ -~]|[,;\"|]", "_"));
        if (now != Long.MIN_VALUE) {
            writeFacts();
        }
    }

    /** Moves the file's time past the timers that fired since the last row, as far as the invariant lets it. */
    void catchUp() throws IOException {
        if (latestFired > file.time() && rowTime() > file.time()) {
            file.poll(rowTime());
        }
    }

    /**
     * Ends the file. Its time must pass the deadline of every timer that fired, but an overdue timer that is still pending
     * holds it back. Such timers are first moved to just after the present.
     */
    void finish() throws IOException {
        while (pending.nextPollTime() <= latestFired) {
            long at = rowTime();
            Timer timer = releaseEarliest();
            move(timer, timer.programId, at, now + 1);
        }
        catchUp();
    }

    private void writeFacts() throws IOException {
        while (!facts.isEmpty()) {
            file.noteOnce(rowTime(), facts.remove());
        }
    }

    private void advance(long reading) throws IOException {
        if (reading < lastReading) {
            shift = Deadlines.after(shift, Saturating.distance(reading, lastReading));
            file.noteOnce(rowTime(), STEPPED_BACK);
        }
        lastReading = reading;
        now = Math.max(now, Math.min(Deadlines.after(reading, shift), Long.MAX_VALUE - 1));
    }

    private long rowTime() {
        return Math.min(now, pending.nextPollTime() - 1);
    }

    /** A timer that fires ahead of the clock, as when a queue is drained, is written as moved to that moment. */
    private void fired(Timer timer) throws IOException {
        if (timer.deadline > now + 1 || timer.deadline == Long.MAX_VALUE) {
            long at = rowTime();
            file.reschedule(at, timer.name, at);
        } else {
            latestFired = Math.max(latestFired, timer.deadline);
            now = Math.max(now, latestFired);
        }
    }

    private void move(Timer timer, long id, long at, long deadline) throws IOException {
        file.reschedule(at, timer.name, track(timer, id, at, deadline).deadline);
    }

    private Timer track(Timer timer, long id, long at, long deadline) {
        timer.programId = id;
        timer.deadline = Math.max(deadline, at + 1);
        timer.heapId = pending.schedule(timer.deadline, timer);
        byProgramId.put(id, timer);
        return timer;
    }

    /**
     * Stops tracking a timer. A poll does not say which timer it fired, so the earliest is assumed, say A. A coarse wheel
     * may really have fired B, which was due in the same tick. If the program then cancels or moves A, its id is no longer
     * known here. B is still tracked and is overdue, so the earliest timer takes A's place, and the counts stay right.
     */
    private Timer release(long id) {
        Timer timer = byProgramId.remove(id);
        if (timer == null) {
            return releaseEarliest();
        }
        pending.cancel(timer.heapId);
        return timer;
    }

    private Timer releaseEarliest() {
        Timer timer = Objects.requireNonNull(pending.poll(Long.MAX_VALUE), "the queue was used past its wrapper");
        byProgramId.remove(timer.programId);
        return timer;
    }
}
