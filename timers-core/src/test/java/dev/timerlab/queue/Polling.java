package dev.timerlab.queue;

import dev.timerlab.TimerQueue;
import java.util.ArrayList;
import java.util.List;

/** Clock arithmetic and polling that the tests share. */
final class Polling {
    private Polling() {}

    /** Adds, saturating at both extremes. */
    static long plus(long time, long delay) {
        long sum = time + delay;
        if (delay >= 0) {
            return sum < time ? Long.MAX_VALUE : sum;
        }
        return sum > time ? Long.MIN_VALUE : sum;
    }

    /** The time from which a queue must give up a timer. */
    static long demanded(TimerQueue<?> queue, long deadline) {
        return plus(deadline, queue.resolution() - 1);
    }

    /** Fires what is due, and returns the payloads in firing order. */
    static <T> List<T> fire(TimerQueue<T> queue, long now) {
        List<T> fired = new ArrayList<>();
        queue.expire(now, fired::add);
        return fired;
    }

    /** Polls only when the queue asks, and counts the polls up to the first that gives a timer, or to 1,000. */
    static int pollsToFire(TimerQueue<?> queue) {
        int polls = 1;
        while (queue.poll(queue.nextPollTime()) == null && polls < 1000) {
            polls++;
        }
        return polls;
    }
}
