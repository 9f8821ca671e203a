package dev.timerlab.bench.harness.subject;

import java.util.Collection;

/** A JDK collection of owners. It cannot be told that a key has changed, so a move is a removal and an insertion. */
abstract class JdkCollection<C extends Collection<Owner.Keyed>> extends OrderedSubject<Owner.Keyed> {
    /** The sequence number of an owner that is not in the collection, which saves searching for it. */
    private static final long ABSENT = -1;

    final C timers;

    JdkCollection(C timers) {
        this.timers = timers;
    }

    abstract void removeFirst();

    @Override
    final Owner.Keyed newOwner(int number) {
        Owner.Keyed owner = new Owner.Keyed(number);
        owner.sequence = ABSENT;
        return owner;
    }

    @Override
    void armOwner(Owner.Keyed owner, long deadline) {
        cancelOwner(owner);
        setKey(owner, deadline);
        timers.add(owner);
    }

    @Override
    boolean cancelOwner(Owner.Keyed owner) {
        boolean removed = owner.sequence != ABSENT && timers.remove(owner);
        owner.sequence = ABSENT;
        return removed;
    }

    @Override
    final void removeEarliest(Owner.Keyed owner) {
        removeFirst();
        owner.sequence = ABSENT;
    }

    @Override
    public final int size() {
        return timers.size();
    }
}
