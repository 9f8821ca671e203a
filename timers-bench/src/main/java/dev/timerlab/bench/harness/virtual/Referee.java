package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.subject.Expiry;
import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.loop.Clock;
import java.util.Arrays;

/**
 * Stands between a workload and a subject, and throws a {@link WrongFiring} at the first wrong answer.
 *
 * <p>It keeps no queue of its own, only each timer's deadline. A timer that the subject has missed or slept through
 * shows when it is next touched, or at the end. An exact subject that passes has fired each timer at its deadline and
 * in order, so all exact subjects that pass have fired the same sequence.
 */
final class Referee implements Subject {
    private static final long NOT_PENDING = 0;

    private final Subject subject;
    private final Clock clock;
    private final RefereeCounts tally;
    private final long resolution;

    private long[] deadlines = new long[16];
    /** The time by which each timer must have fired. */
    private long[] limits = new long[16];
    /** When each timer was armed, as a count of all arming. */
    private long[] stamps = new long[16];

    private long armings;
    private int pending;
    private boolean watching = true;

    private long requestedPoll = Long.MAX_VALUE;
    /** The end of this turn's wait at the latest. After an event has armed a timer, the wait is over. */
    private long waitEnd;
    /** The latest time that the subject has let the clock reach. */
    private long sleptUntil = Long.MIN_VALUE;
    /** The last time at which the subject said that nothing more was due, and the arming done by then. */
    private long drainedAt = Long.MIN_VALUE;

    private long armingsWhenDrained;

    private long lastDeadline = Long.MIN_VALUE;
    private long lastStamp;
    private long armingsAtLastFiring;

    Referee(Subject subject, Clock clock, RefereeCounts tally) {
        this.subject = subject;
        this.clock = clock;
        this.tally = tally;
        this.resolution = subject.resolution();
    }

    /** Checks the timers that are still pending, and from then on only passes calls through. */
    void finish() {
        for (int owner = 0; owner < stamps.length; owner++) {
            if (stamps[owner] != NOT_PENDING) {
                checkNotOverdue(owner);
            }
        }
        watching = false;
    }

    @Override
    public int addOwner() {
        int owner = subject.addOwner();
        if (owner == stamps.length) {
            deadlines = Arrays.copyOf(deadlines, 2 * owner);
            limits = Arrays.copyOf(limits, 2 * owner);
            stamps = Arrays.copyOf(stamps, 2 * owner);
        }
        return owner;
    }

    @Override
    public void replaceOwner(int owner) {
        if (watching && stamps[owner] != NOT_PENDING) {
            throw new IllegalStateException("the workload replaced owner " + owner + " while its timer was pending");
        }
        subject.replaceOwner(owner);
    }

    @Override
    public void onExpiry(Expiry expiry) {
        subject.onExpiry((owner, now) -> {
            if (!watching) {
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
        if (watching) {
            noteArming(owner, deadline);
        }
        subject.arm(owner, deadline);
    }

    @Override
    public boolean cancel(int owner) {
        boolean cancelled = subject.cancel(owner);
        if (watching) {
            if (cancelled != end(owner)) {
                throw new WrongFiring("cancel answered " + cancelled + " for timer " + owner);
            }
            tally.cancelled(cancelled);
        }
        return cancelled;
    }

    @Override
    public long nextPollTime() {
        tally.start();
        requestedPoll = subject.nextPollTime();
        waitEnd = requestedPoll;
        if (watching && requestedPoll <= drainedAt && armings == armingsWhenDrained) {
            throw new WrongFiring("it had nothing due at " + drainedAt + ", yet asks for a poll at " + requestedPoll);
        }
        return requestedPoll;
    }

    @Override
    public int expire(long now, int limit) {
        if (!watching) {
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
        tally.turned(now, pending, requestedPoll <= now && fired == 0);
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
        limits[owner] = resolution == 1 ? Math.max(deadline, now) : Math.max(deadline - 1, now) + resolution;
        stamps[owner] = ++armings;
        pending++;
        tally.armed(moved, deadline - now, pending);
    }

    private void checkFiring(int owner, long now) {
        long deadline = deadlines[owner];
        long stamp = stamps[owner];
        if (!end(owner)) {
            throw new WrongFiring("timer " + owner + " fired at " + now + " without being pending");
        }
        if (deadline > now) {
            throw new WrongFiring("timer " + owner + " fired " + (deadline - now) + " ns early");
        }
        boolean overtaken = deadline < lastDeadline || (deadline == lastDeadline && stamp < lastStamp);
        if (resolution == 1 && overtaken && stamp <= armingsAtLastFiring) {
            throw new WrongFiring("timer " + owner + ", due at " + deadline + ", fired out of order");
        }
        lastDeadline = deadline;
        lastStamp = stamp;
        armingsAtLastFiring = armings;
        tally.fired(now - deadline);
    }

    /** Ends the owner's timer, and tells whether it was pending. */
    private boolean end(int owner) {
        if (stamps[owner] == NOT_PENDING) {
            return false;
        }
        checkNotOverdue(owner);
        stamps[owner] = NOT_PENDING;
        pending--;
        return true;
    }

    private void checkNotOverdue(int owner) {
        boolean missed = drainedAt >= limits[owner] && stamps[owner] <= armingsWhenDrained;
        if (missed || sleptUntil > limits[owner]) {
            throw new WrongFiring("timer " + owner + ", due at " + deadlines[owner] + ", had not fired by "
                    + Math.max(drainedAt, sleptUntil) + ", which is later than the resolution of " + resolution
                    + " ns");
        }
    }
}
