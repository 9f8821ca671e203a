package dev.timerlab.internal;

/** A periodic callback that an adapter has put around its user's task. The {@link LoopProbe} is told about that task. */
public interface WrappedTask extends Runnable {
    /** Gives the user's task. */
    Object unwrap();

    /** Tells whether the task has ended for good because it threw. */
    boolean hasDied();
}
