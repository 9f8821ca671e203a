package dev.timerlab;

import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A container of timers, each a deadline and a payload. It reads no clock: the caller says what time it is.
 *
 * <p>Every implementation keeps these rules.
 *
 * <ol>
 *   <li><b>Time</b> is any {@code long}, compared as a signed number; by convention nanoseconds. There is no origin,
 *       and a deadline may already be past.
 *   <li><b>Never early.</b> {@code poll(now)} returns only a timer with {@code deadline <= now}.
 *   <li><b>Never later than the resolution.</b> {@code poll(now)} is not null while a timer has {@code deadline +
 *       resolution - 1 <= now}; the sum saturates. A clock jump costs by the timers and slots that it touches, not by
 *       the ticks that it skips.
 *   <li><b>Order.</b> At resolution 1, timers fire by deadline, then in the order of their last {@code schedule} or
 *       {@code reschedule}, unless {@link #ordersTies} is false. At a coarser resolution, timers that are due together
 *       come in any order.
 *   <li><b>The next poll time</b> is never too late; see {@link #nextPollTime}.
 *   <li><b>Ids.</b> 0 is never an id. Once a timer has fired, been cancelled or been cleared, its id is dead for good.
 *       An id means something only to the queue that issued it.
 *   <li><b>Callbacks</b> of {@code expire} may call any method. If one throws, its timer is gone and every other is
 *       intact.
 *   <li><b>The clock may step back</b>, and every rule still holds. Such a step may cost a pass over the timers.
 *   <li><b>Memory</b> never grows with the number of operations. A payload is released when its timer ends.
 *   <li><b>An allocation that fails</b> leaves the queue intact: the call either completes, or throws the error and
 *       changes nothing.
 *   <li>A queue belongs to <b>one thread</b>.
 * </ol>
 *
 * @param <T> the payload's type
 */
public interface TimerQueue<T> {
    /**
     * Starts a timer.
     *
     * @param deadline the earliest time at which it may fire
     * @param payload what {@link #poll} returns for it; not null
     * @return the timer's id, never 0
     * @throws IllegalStateException if the queue is at its limit of live timers, which leaves it unchanged
     */
    long schedule(long deadline, T payload);

    /**
     * Moves a pending timer, earlier or later. Its id stays valid.
     *
     * @param id the timer's id
     * @param deadline its new deadline
     * @return false, with nothing changed, if no pending timer has this id
     */
    boolean reschedule(long id, long deadline);

    /**
     * Ends a pending timer without firing it.
     *
     * @param id the timer's id
     * @return false, with nothing changed, if no pending timer has this id
     */
    boolean cancel(long id);

    /**
     * Removes one due timer.
     *
     * @param now the time
     * @return its payload, or null if no timer is due
     */
    @Nullable
    T poll(long now);

    /**
     * Tells how long a caller may sleep. The answer is never later than the time at which a timer must fire. It may be
     * early, but once {@code poll(now)} has returned null it is above {@code now} (or both are the maximum). With
     * default settings, polling only at these times reaches a lone timer in at most 16 steps.
     *
     * @return the time of the next poll, or {@link Long#MAX_VALUE} if the queue is empty
     */
    long nextPollTime();

    /**
     * Tells how coarse the queue is: a timer fires less than this long after its deadline.
     *
     * @return 1 for an exact queue, and the tick for a coarse wheel
     */
    long resolution();

    /**
     * Tells whether an exact queue fires timers with equal deadlines in the order in which they were set. A queue that
     * returns false may fire them in any order. The answer means nothing at a resolution above 1.
     *
     * @return true, unless the implementation says otherwise
     */
    default boolean ordersTies() {
        return true;
    }

    /**
     * Counts the pending timers.
     *
     * @return their number
     */
    int size();

    /**
     * Looks up a timer's deadline.
     *
     * @param id the timer's id
     * @return the deadline, or empty if no pending timer has this id
     */
    OptionalLong deadline(long id);

    /**
     * Visits the payload of every pending timer, in no particular order unless the implementation states one.
     *
     * @param action what to do with each; it may not change the queue. The library's queues throw {@link
     *     java.util.ConcurrentModificationException} if it does
     */
    void forEach(Consumer<? super T> action);

    /** Ends every pending timer without firing it. */
    void clear();

    /**
     * Fires timers until none is due. A callback that keeps making timers due keeps this call from returning.
     *
     * @param now the time
     * @param action the callback, given each payload
     * @return the number of timers fired
     */
    default int expire(long now, Consumer<? super T> action) {
        return expire(now, Integer.MAX_VALUE, action);
    }

    /**
     * Fires due timers up to a limit, so that a loop can get on with its other work.
     *
     * @param now the time
     * @param limit the most timers to fire; not negative
     * @param action the callback, given each payload
     * @return the number of timers fired
     */
    default int expire(long now, int limit, Consumer<? super T> action) {
        Objects.requireNonNull(action, "action");
        if (limit < 0) {
            throw new IllegalArgumentException("limit must not be negative: " + limit);
        }
        int fired = 0;
        while (fired < limit) {
            T payload = poll(now);
            if (payload == null) {
                break;
            }
            fired++;
            action.accept(payload);
        }
        return fired;
    }
}
