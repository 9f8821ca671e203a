package dev.timerlab.bench.trace;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Follows one nginx process from its first logged add, and turns its timer messages into rows. Times are nanoseconds.
 *
 * <p>nginx logs the same deletion message for a cancel, for an expiry and for the first half of a reschedule, and the
 * message has no time. The clock's move in a turn of the event loop is logged only after that turn's I/O handlers have
 * run. So a deletion is held back until a later message gives the time. If the deadline is then still ahead, the deletion
 * was a cancel, or part of a reschedule if an add with the same ident follows at once. Otherwise the timer expired, which
 * needs no row.
 */
final class NginxWorker {
    /** nginx has no name for a timer, and two may share a deadline and an ident. The serial number tells them apart. */
    private record Timer(long deadline, String ident, long serial) {}

    private static final Comparator<Timer> BY_DEADLINE = Comparator.comparingLong(Timer::deadline)
            .thenComparing(Timer::ident)
            .thenComparingLong(Timer::serial);

    private final String pid;
    private final Consumer<Row> out;
    private final NavigableSet<Timer> pending = new TreeSet<>(BY_DEADLINE);
    private final Deque<Timer> deleted = new ArrayDeque<>();

    private long serials;
    private long now = Long.MIN_VALUE;
    /** The time that the next delta counts from. Until that is known it is the minimum, so a delta has no effect. */
    private long turnStart = Long.MIN_VALUE;

    private long lastRowTime = Long.MIN_VALUE;

    NginxWorker(String pid, Consumer<Row> out) {
        this.pid = pid;
        this.out = out;
    }

    long now() {
        return now;
    }

    void add(String ident, long time, long deadline) {
        Timer last = deleted.peekLast();
        boolean moves = last != null && last.ident().equals(ident) && last.deadline() > time;
        Timer timer = new Timer(deadline, ident, moves ? deleted.removeLast().serial() : serials++);
        advanceTo(time);
        pending.add(timer);
        emit(new Row(time, moves ? Op.RESCHEDULE : Op.SCHEDULE, name(timer), deadline));
    }

    /** Ignores a timer that is known to have expired, or that was added before the log starts. */
    void delete(String ident, long deadline) {
        Timer timer = pending.ceiling(new Timer(deadline, ident, 0));
        if (timer != null && timer.deadline() == deadline && timer.ident().equals(ident)) {
            pending.remove(timer);
            deleted.add(timer);
        }
    }

    /** The clock moved by this much in the current turn. An add in the same turn may have shown the new time already. */
    void delta(long elapsed) {
        advanceTo(Math.max(now, Math.addExact(turnStart, elapsed)));
        turnStart = now;
        if (now > lastRowTime) {
            emit(Row.poll(now));
        }
    }

    /** The worker starts to wait, or the log ends. */
    void endTurn() {
        advanceTo(now);
        turnStart = now;
    }

    private void advanceTo(long time) {
        now = time;
        for (Timer timer = deleted.poll(); timer != null; timer = deleted.poll()) {
            if (timer.deadline() > now) {
                emit(Row.cancel(now, name(timer)));
            }
        }
        while (!pending.isEmpty() && pending.first().deadline() <= now) {
            pending.pollFirst();
        }
    }

    private void emit(Row row) {
        lastRowTime = row.time();
        out.accept(row);
    }

    private String name(Timer timer) {
        return pid + "-" + timer.serial();
    }
}
