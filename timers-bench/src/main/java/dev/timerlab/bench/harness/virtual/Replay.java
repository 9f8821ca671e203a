package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.subject.Expiry;
import dev.timerlab.bench.harness.subject.Load;
import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.trace.Op;
import dev.timerlab.bench.trace.Row;
import dev.timerlab.bench.trace.Rows;
import dev.timerlab.bench.trace.TimerNumbers;
import dev.timerlab.bench.trace.TraceWindow;
import dev.timerlab.loop.EventLoop;
import dev.timerlab.loop.EventSource;
import dev.timerlab.loop.VirtualClock;
import dev.timerlab.loop.VirtualWaiter;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Streams a trace through a subject, as the events of a loop in virtual time.
 *
 * <p>It follows the same rule as {@link dev.timerlab.bench.trace.TracePlayer}, but cannot use it: here the subject decides
 * when a timer fires, and a coarse wheel may fire late. For that reason a name keeps its number until the subject itself
 * has fired or cancelled the timer. Numbers are then reused, so memory is proportional to the live timers.
 */
public final class Replay {
    /** Turns of the loop that a queue may ask for, besides those per row. At a tick of 1 ms this is over a day. */
    private static final long SPARE_TURNS = 100_000_000;

    private static final long TURNS_PER_ROW = 100;

    private final Rows trace;
    private final Subject subject;
    private final TimerNumbers numbers = new TimerNumbers();
    private final VirtualClock clock;

    private @Nullable Row next;
    private int owners;
    private long rows;
    private long schedules;
    private long reschedules;
    private long moves;
    private long cancels;
    private long cancelsNotPending;
    private long fired;
    private int peakLive;

    private Replay(Rows trace, Subject subject) {
        this.trace = trace;
        this.subject = subject;
        next = trace.next();
        clock = new VirtualClock(next == null ? 0 : next.time());
    }

    /**
     * Plays a trace up to its last row.
     *
     * @throws BadInputException if the trace is broken, or this kind of subject keeps no timers or cannot skip idle time
     */
    public static ReplayCounts run(Rows trace, SubjectKind kind) {
        return run(trace, kind, SPARE_TURNS);
    }

    static ReplayCounts run(Rows trace, SubjectKind kind, long spareTurns) {
        if (!kind.keepsTimers()) {
            throw new BadInputException("'" + kind.name() + "' keeps no timers, so it cannot replay a trace");
        }
        return new Replay(trace, kind.create(Load.UNKNOWN)).play(kind.name(), spareTurns);
    }

    private ReplayCounts play(String queue, long spareTurns) {
        long start = clock.now();
        subject.onExpiry((owner, now) -> {
            fired++;
            numbers.release(owner);
            return Expiry.DONE;
        });
        EventLoop loop = new EventLoop(clock, new VirtualWaiter(clock, new RowEvents()), subject);
        for (long turns = 0; next != null; turns++) {
            if (turns > spareTurns + TURNS_PER_ROW * rows) {
                throw new BadInputException(String.format(
                        Locale.ROOT,
                        "'%s' steps through every tick, and this trace lasts past the limit of %,d idle ticks; choose"
                                + " another queue, or %s",
                        queue,
                        spareTurns,
                        TraceWindow.ADVICE));
            }
            loop.turn();
        }
        fireAllDue();
        return new ReplayCounts(
                queue,
                rows,
                schedules,
                reschedules,
                cancels,
                cancelsNotPending,
                fired,
                subject.size(),
                peakLive,
                BigInteger.valueOf(clock.now()).subtract(BigInteger.valueOf(start)),
                subject.resolution(),
                moves);
    }

    /**
     * Fires the due timers that the loop has left. It leaves those due at {@code Long.MAX_VALUE}, those beyond the number
     * that it fires in one turn, and those in a wheel's current tick.
     */
    private void fireAllDue() {
        subject.expire(clock.now(), Integer.MAX_VALUE);
    }

    private void act(Row row) {
        rows++;
        if (row.op() == Op.CANCEL) {
            cancel(ownerOf(row));
        } else if (row.op() != Op.POLL) {
            if (row.op() == Op.SCHEDULE) {
                schedules++;
            } else {
                reschedules++;
            }
            int before = subject.size();
            subject.arm(ownerOf(row), row.deadline());
            moves += subject.size() == before ? 1 : 0;
            peakLive = Math.max(peakLive, subject.size());
        }
    }

    private void cancel(int owner) {
        cancels++;
        if (!subject.cancel(owner)) {
            cancelsNotPending++;
        }
        numbers.release(owner);
    }

    private int ownerOf(Row row) {
        int number = numbers.numberOf(row.timer());
        if (number == owners) {
            owners = subject.addOwner() + 1;
        }
        return number;
    }

    /** The rows as events. {@code Long.MAX_VALUE} means "no event", so a row at that time is announced 1 ns early. */
    private final class RowEvents implements EventSource {
        @Override
        public long nextEventTime() {
            return next == null ? Long.MAX_VALUE : Math.min(next.time(), Long.MAX_VALUE - 1);
        }

        @Override
        public void handleEvent(long now) {
            Row row = Objects.requireNonNull(next);
            clock.advanceTo(row.time());
            fireAllDue();
            act(row);
            next = trace.next();
        }
    }
}
