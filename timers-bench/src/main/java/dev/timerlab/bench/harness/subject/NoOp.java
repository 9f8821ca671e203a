package dev.timerlab.bench.harness.subject;

import dev.timerlab.TimerQueues;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Measures the harness with no container in it. At first it records what a real queue fires. After {@link #replay} it
 * keeps no timers: it only writes to their owners, and repeats the recorded firings.
 */
public final class NoOp extends AbstractSubject<Owner.WithId> {
    private @Nullable QueueSubject recorded;

    private long[] times = new long[16];
    private int[] firedOwners = new int[16];
    private int count;

    private int next;
    private long period;
    private long lapStart;

    NoOp() {
        recorded = new QueueSubject(TimerQueues.create());
        recorded.onExpiry(this::record);
    }

    /** Ends the recording, which began at time 0. */
    public void replay(long now) {
        recorded = null;
        period = now;
        lapStart = now;
    }

    @Override
    public int addOwner() {
        if (recorded != null) {
            recorded.addOwner();
        }
        return super.addOwner();
    }

    @Override
    Owner.WithId newOwner(int number) {
        return new Owner.WithId(number, 0);
    }

    @Override
    void armOwner(Owner.WithId owner, long deadline) {
        owner.id = deadline;
        if (recorded != null) {
            recorded.arm(owner.number, deadline);
        }
    }

    @Override
    boolean cancelOwner(Owner.WithId owner) {
        owner.id = 0;
        return recorded != null && recorded.cancel(owner.number);
    }

    @Override
    public long nextPollTime() {
        if (recorded != null) {
            return recorded.nextPollTime();
        }
        return count == 0 ? Long.MAX_VALUE : lapStart + times[next];
    }

    @Override
    public int expire(long now, int limit) {
        if (recorded != null) {
            return recorded.expire(now, limit);
        }
        int fired = 0;
        while (fired < limit && nextPollTime() <= now) {
            Owner.WithId owner = owner(firedOwners[next]);
            if (++next == count) {
                next = 0;
                lapStart += period;
            }
            fired++;
            fire(owner, owner.number, now);
        }
        return fired;
    }

    @Override
    public int size() {
        return 0;
    }

    private long record(int owner, long now) {
        if (count == times.length) {
            times = Arrays.copyOf(times, 2 * count);
            firedOwners = Arrays.copyOf(firedOwners, 2 * count);
        }
        times[count] = now;
        firedOwners[count++] = owner;
        fire(owner(owner), owner, now);
        return Expiry.DONE;
    }
}
