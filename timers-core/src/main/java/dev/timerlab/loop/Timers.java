package dev.timerlab.loop;

import dev.timerlab.TimerQueue;
import java.util.function.Consumer;

/** The two things that a loop asks of its timers. Starting and cancelling are not part of it, so any container fits. */
public interface Timers {
    /**
     * Tells how long the loop may wait, as {@link TimerQueue#nextPollTime} does.
     *
     * @return the time of the next turn, or {@link Long#MAX_VALUE} if there is no timer
     */
    long nextPollTime();

    /**
     * Fires what is due.
     *
     * @param now the time
     * @param limit the most timers to fire
     * @return the number of timers fired
     */
    int expire(long now, int limit);

    /**
     * Puts a queue under a loop.
     *
     * @param <T> the payload's type
     * @param queue the timers
     * @param action the callback, given the payload of each timer that fires
     * @return the loop's view of the queue
     */
    static <T> Timers of(TimerQueue<T> queue, Consumer<? super T> action) {
        return new Timers() {
            @Override
            public long nextPollTime() {
                return queue.nextPollTime();
            }

            @Override
            public int expire(long now, int limit) {
                return queue.expire(now, limit, action);
            }
        };
    }
}
