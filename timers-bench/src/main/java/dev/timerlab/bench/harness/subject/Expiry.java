package dev.timerlab.bench.harness.subject;

/** An application's timer callback. */
@FunctionalInterface
public interface Expiry {
    /** The result that means that the timer is not armed again. */
    long DONE = Long.MIN_VALUE;

    /**
     * Returns the deadline at which to arm the owner's timer again, or {@link #DONE}. A callback that returns {@code
     * DONE} may replace and arm its own owner, but no callback may touch another owner's timer.
     */
    long fired(int owner, long now);
}
