package dev.timerlab.bench.verify;

/** Runs scripts, each on a new queue. */
interface ScriptRunner {
    /**
     * Runs one script.
     *
     * @param shortTimeout whether to give up on a call sooner, as {@link HangDetector#begin} explains
     */
    ScriptResult play(Script script, boolean shortTimeout);

    /** Discards whatever earlier scripts left in the queue's static fields. */
    default void restart() {}
}
