package dev.timerlab.bench.harness.subject;

import dev.timerlab.loop.Timers;

/**
 * A timer container as an application uses it. Each timer belongs to an owner, such as a connection: an object that
 * holds whatever handle the container gives its users, and that is the payload. Callers name owners by number.
 */
public interface Subject extends Timers {
    /** Creates an owner with no pending timer. Owners are numbered from 0. */
    int addOwner();

    /**
     * Puts a newly allocated owner under this number, as a server does for each request. The old owner must have no
     * pending timer, and becomes garbage.
     */
    void replaceOwner(int owner);

    /** Sets the callback for timers that fire. */
    void onExpiry(Expiry expiry);

    /** Leaves the owner's timer pending at the deadline: a reschedule if it was pending, and otherwise a schedule. */
    void arm(int owner, long deadline);

    /** Cancels the owner's timer, and tells whether it was pending. */
    boolean cancel(int owner);

    /** The number of pending timers. */
    int size();

    /** 1 if the container is exact, and otherwise its tick. */
    long resolution();

    /** False if the container declares that equal deadlines fire in any order. */
    default boolean ordersTies() {
        return true;
    }

    /** The bytes of the container and of the handles in the owners, found by walking the heap. */
    long retainedBytes();
}
