package dev.timerlab.loop;

/** A loop's way of waiting, and of handling the events that arrive meanwhile. */
public interface Waiter extends AutoCloseable {
    /**
     * Waits until a deadline, an event or a wake-up, and handles the events that came. It may return early.
     *
     * @param deadline a time on the loop's clock; {@link Long#MAX_VALUE} is no deadline
     * @return false if the thread is interrupted or nothing can ever happen again, which ends the run
     */
    boolean await(long deadline);

    /** Makes the wait in progress, or else the next one, return at once. Any thread may call this at any time. */
    void wake();

    /**
     * Tells whether real time passes during a wait. If not, a loop that finds the heap full cannot wait for room.
     *
     * @return by default true
     */
    default boolean waitsInRealTime() {
        return true;
    }

    /** Frees what the waiter holds, once its last wait is over. A later {@link #wake} does nothing. */
    @Override
    default void close() {}
}
