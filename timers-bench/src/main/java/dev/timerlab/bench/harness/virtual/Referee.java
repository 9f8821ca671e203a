package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.subject.Expiry;
import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.loop.Clock;
import java.util.Arrays;

/**
 * Sits between a workload and a subject, and throws a {@link WrongFiring} at the first wrong answer.
 *
 * <p>It keeps no queue of its own, only the deadline of each timer, so that it stays fast with millions of timers. It
 * therefore cannot notice a late timer at the moment that it becomes late. Instead it remembers how far the subject has
 * let time pass, and checks each timer against that when the timer fires, moves or is cancelled, or at the end.
 *
 * <p>An exact subject that passes has fired each timer at its deadline and in order, so all exact subjects that pass
 * have fired the same sequence, unless one declares its ties unordered.
 */
final class Referee implements Subject {
    private static final long NOT_PENDING = 0;

    private final Subject subject;
    private final Clock clock;
    private final RefereeCounts counts;
    private final long resolution;

    private long[] deadlines = new long[16];
    /** The time by which each timer must have fired. */
    private long[] latestTimes = new long[16];
    /** The value of {@link #armings} when each timer was last armed, which gives the order of ties. */
    private long[] sequences = new long[16];

    private long armings;
    private int pending;
    private boolean checking = true;

    private long requestedPoll = Long.MAX_VALUE;
    /**
     * The latest time to which this turn's wait is the subject's doing. The wait ends early if an event arms a timer,
     * and the subject is not to blame if that event then moves the clock on.
     */
    private long waitEnd;
    /** The latest time that the subject has let the clock reach. */
    private long sleptUntil = Long.MIN_VALUE;
    /** The last time at which the subject reported that nothing more was due. */
    private long drainedAt = Long.MIN_VALUE;

    /** The value of {@link #armings} at that time. Timers that were armed later cannot have been missed then. */
    private long armingsWhenDrained;

    private long lastDeadline = Long.MIN_VALUE;
    private long lastSequence;
    private long armingsAtLastFiring;

    Referee(Subject subject, Clock clock, RefereeCounts counts) {
        this.subject = subject;
        this.clock = clock;
        this.counts = counts;
        this.resolution = subject.resolution();
    }

    /** Checks the timers that are still pending, and from then on only passes calls through. */
    void finish() {
        for (int owner = 0; owner < sequences.length; owner++) {
            if (sequences[owner] != NOT_PENDING) {
                checkNotOverdue(owner);
            }
        }
        checking = false;
    }

    @Override
    public int addOwner() {
        int owner = subject.addOwner();
        if (owner == sequences.length) {
            deadlines = Arrays.copyOf(deadlines, 2 * owner);
            latestTimes = Arrays.copyOf(latestTimes, 2 * owner);
            sequences = Arrays.copyOf(sequences, 2 * owner);
        }
        return owner;
    }

    @Override
    public void replaceOwner(int owner) {
        if (checking && sequences[owner] != NOT_PENDING) {
            throw new IllegalStateException("the workload replaced owner " + owner + " while its timer was pending");
        }
        subject.replaceOwner(owner);
    }

    @Override
    public void onExpiry(Expiry expiry) {
        subject.onExpiry((owner, now) -> {
            if (!checking) {
                return expiry.fired(owner, now);
            }
            checkFiring(owner, now);
            long next = expiry.fired(owner, now);
            if (next != Expiry.DONE) {
                noteArming(owner, next);
            }
            return next;
        });
    }

    @Override
    public void arm(int owner, long deadline) {
        if (checking) {
            noteArming(owner, deadline);
        }
        subject.arm(owner, deadline);
    }

    @Override
    public boolean cancel(int owner) {
        boolean cancelled = subject.cancel(owner);
        if (checking) {
            if (cancelled != end(owner)) {
                throw new WrongFiring("cancel answered " + cancelled + " for timer " + owner);
            }
            counts.cancelled(cancelled);
        }
        return cancelled;
    }

    @Override
    public long nextPollTime() {
        counts.start();
        requestedPoll = subject.nextPollTime();
        waitEnd = requestedPoll;
        if (checking && requestedPoll <= drainedAt && armings == armingsWhenDrained) {
            throw new WrongFiring("it had nothing due at " + drainedAt + ", yet asks for a poll at " + requestedPoll);
        }
        return requestedPoll;
    }

    @Override
    public int expire(long now, int limit) {
        if (!checking) {
            return subject.expire(now, limit);
        }
        sleptUntil = Math.max(sleptUntil, Math.min(waitEnd, now));
        int fired = subject.expire(now, limit);
        if (fired < limit) {
            drainedAt = now;
            armingsWhenDrained = armings;
        }
        if (subject.size() != pending) {
            throw new WrongFiring("its size is " + subject.size() + " with " + pending + " timers pending");
        }
        counts.turned(now, pending, requestedPoll <= now && fired == 0);
        return fired;
    }

    @Override
    public int size() {
        return subject.size();
    }

    @Override
    public long resolution() {
        return resolution;
    }

    @Override
    public long retainedBytes() {
        return subject.retainedBytes();
    }

    private void noteArming(int owner, long deadline) {
        long now = clock.now();
        waitEnd = Math.min(waitEnd, now);
        boolean moved = end(owner);
        deadlines[owner] = deadline;
        // A wheel that is given a deadline already past may keep it until its next tick.
        latestTimes[owner] = resolution == 1 ? Math.max(deadline, now) : Math.max(deadline - 1, now) + resolution;
        sequences[owner] = ++armings;
        pending++;
        counts.armed(moved, deadline - now, pending);
    }

    private void checkFiring(int owner, long now) {
        long deadline = deadlines[owner];
        long sequence = sequences[owner];
        if (!end(owner)) {
            throw new WrongFiring("timer " + owner + " fired at " + now + " without being pending");
        }
        if (deadline > now) {
            throw new WrongFiring("timer " + owner + " fired " + (deadline - now) + " ns early");
        }
        // A timer may fire after a later one only if it was armed after that one had fired.
        boolean overtaken = deadline < lastDeadline
                || (deadline == lastDeadline && sequence < lastSequence && subject.ordersTies());
        if (resolution == 1 && overtaken && sequence <= armingsAtLastFiring) {
            throw new WrongFiring("timer " + owner + ", due at " + deadline + ", fired out of order");
        }
        lastDeadline = deadline;
        lastSequence = sequence;
        armingsAtLastFiring = armings;
        counts.fired(now - deadline);
    }

    /** Ends the owner's timer, and tells whether it was pending. */
    private boolean end(int owner) {
        if (sequences[owner] == NOT_PENDING) {
            return false;
        }
        checkNotOverdue(owner);
        sequences[owner] = NOT_PENDING;
        pending--;
        return true;
    }

    private void checkNotOverdue(int owner) {
        boolean missed = drainedAt >= latestTimes[owner] && sequences[owner] <= armingsWhenDrained;
        if (missed || sleptUntil > latestTimes[owner]) {
            throw new WrongFiring("timer " + owner + ", due at " + deadlines[owner] + ", had not fired by "
                    + Math.max(drainedAt, sleptUntil) + ", which is later than the resolution of " + resolution
                    + " ns");
        }
    }
}
