package dev.timerlab.bench.verify;

/** Where scripts are played, each on a new queue. */
interface Arena {
    /** See {@link Watch#follow} for haste. */
    Outcome play(Script script, boolean hasty);

    /** Forgets whatever earlier scripts left in the queue's static fields. */
    default void renew() {}
}
