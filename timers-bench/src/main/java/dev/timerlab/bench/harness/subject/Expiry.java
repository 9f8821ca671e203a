package dev.timerlab.bench.harness.subject;

/** An application's timer callback. */
@FunctionalInterface
public interface Expiry {
    /** The answer that leaves the timer ended. */
    long DONE = Long.MIN_VALUE;

    /** Returns the deadline to arm the owner's timer at again, or {@link #DONE}. */
    long fired(int owner, long now);
}
