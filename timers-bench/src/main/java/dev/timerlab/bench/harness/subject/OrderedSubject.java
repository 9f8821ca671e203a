package dev.timerlab.bench.harness.subject;

import org.jspecify.annotations.Nullable;

/** A general-purpose ordered container, made into a timer queue the way that its users do it. */
abstract class OrderedSubject<O extends Owner.Keyed> extends AbstractSubject<O> {
    private long nextSequence;

    abstract @Nullable O earliest();

    /** Removes the owner that {@link #earliest} has just returned. */
    abstract void removeEarliest(O owner);

    final void setKey(O owner, long deadline) {
        owner.deadline = deadline;
        owner.sequence = nextSequence++;
    }

    @Override
    public final long nextPollTime() {
        O first = earliest();
        return first == null ? Long.MAX_VALUE : first.deadline;
    }

    @Override
    public final int expire(long now, int limit) {
        int fired = 0;
        while (fired < limit) {
            O first = earliest();
            if (first == null || first.deadline > now) {
                break;
            }
            removeEarliest(first);
            fired++;
            fire(first, first.number, now);
        }
        return fired;
    }
}
