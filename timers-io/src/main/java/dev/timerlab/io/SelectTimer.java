package dev.timerlab.io;

/** Makes a selection end at a deadline. */
interface SelectTimer extends AutoCloseable {
    /** The deadline has come: the selection must not block. */
    long DUE = -1;
    /** What a selector takes 0 to mean. */
    long NO_TIMEOUT = 0;

    /** Prepares for one selection, and returns its timeout in milliseconds, {@link #DUE} or {@link #NO_TIMEOUT}. */
    long timeoutFor(long deadline);

    @Override
    default void close() {}
}
