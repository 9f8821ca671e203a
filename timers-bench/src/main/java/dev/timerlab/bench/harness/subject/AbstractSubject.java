package dev.timerlab.bench.harness.subject;

import java.util.Arrays;

/**
 * The application's side of a subject: its table of owners, and its callback.
 *
 * @param <O> an {@link Owner}, unless the container requires its elements to extend a class of its own
 */
abstract class AbstractSubject<O> implements Subject {
    private static final Expiry IGNORE = (owner, now) -> Expiry.DONE;

    private Object[] owners = new Object[16];
    private int ownerCount;
    private Expiry expiry = IGNORE;

    abstract O newOwner(int number);

    abstract void armOwner(O owner, long deadline);

    abstract boolean cancelOwner(O owner);

    /** Runs the callback for a timer that has left the container. The number must be read from the owner itself. */
    final void fire(O owner, int number, long now) {
        long next = expiry.fired(number, now);
        if (next != Expiry.DONE) {
            armOwner(owner, next);
        }
    }

    @SuppressWarnings("unchecked") // Only newOwner makes them.
    final O owner(int number) {
        return (O) owners[number];
    }

    final int ownerCount() {
        return ownerCount;
    }

    @Override
    public int addOwner() {
        if (ownerCount == owners.length) {
            owners = Arrays.copyOf(owners, 2 * ownerCount);
        }
        owners[ownerCount] = newOwner(ownerCount);
        return ownerCount++;
    }

    @Override
    public final void replaceOwner(int owner) {
        owners[owner] = newOwner(owner);
    }

    @Override
    public final void onExpiry(Expiry expiry) {
        this.expiry = expiry;
    }

    @Override
    public final void arm(int owner, long deadline) {
        armOwner(owner(owner), deadline);
    }

    @Override
    public final boolean cancel(int owner) {
        return cancelOwner(owner(owner));
    }

    @Override
    public long resolution() {
        return 1;
    }

    @Override
    public long retainedBytes() {
        // The callback leads to the workload, which must not be counted.
        Expiry callback = expiry;
        expiry = IGNORE;
        long all = Footprint.reachable(this);
        expiry = callback;
        return all - Footprint.shallow(owners) - ownerCount * Footprint.shallow(new Owner(0));
    }
}
