package dev.timerlab.loop;

import static dev.timerlab.loop.LoopTimer.EARLIEST;

import dev.timerlab.TimerQueue;
import java.util.function.Consumer;

/**
 * Brings a queue up to date with its timers' words, which is called <em>filing</em> them. The queue's monitor guards it.
 *
 * <p>A thread that cancels a timer writes its word and then reads its id, and tells the loop only if the timer is in the
 * queue. The filer writes the id and then reads the word again. So at least one of them sees what the other did, and no
 * cancelled timer is left in the queue.
 */
final class TimerFiler {
    final TimerInbox inbox;
    final FarTimers far;

    private final TimerQueue<LoopTimer> queue;
    private final Consumer<LoopTimer> reader = this::takeFromInbox;

    /** Holding timers back could change the order of equal deadlines from two threads, which only other clocks make likely. */
    private final boolean holdsBackFarTimers;

    TimerFiler(TimerQueue<LoopTimer> queue, Clock clock, PendingCount pending, TimerInbox inbox) {
        this.queue = queue;
        this.inbox = inbox;
        far = new FarTimers(clock, pending, this::file);
        holdsBackFarTimers = clock instanceof SystemClock;
    }

    /** Empties the inbox, and files the far timers that have become near. If it throws, it has lost no timer. */
    void catchUp() {
        inbox.drain(reader);
        far.step();
    }

    long nextPollTime() {
        return Math.min(queue.nextPollTime(), far.nextStepTime());
    }

    /** Makes the queue agree with a timer's word. Filing a timer twice does no harm. */
    void file(LoopTimer timer) {
        long due = timer.due();
        if (due < EARLIEST) {
            remove(timer);
        } else if (timer.isQueued()) {
            queue.reschedule(timer.id(), due);
        } else if (!(timer instanceof PeriodicTimer periodic && periodic.running)) {
            add(timer, due);
        }
    }

    /** Puts a timer that is not in the queue into it, at a time that is not after its deadline or the present. */
    void add(LoopTimer timer, long time) {
        timer.setId(queue.schedule(time, timer));
        if (timer.due() < EARLIEST) {
            remove(timer);
        }
    }

    /** Shows every timer that is waiting to be filed, some perhaps twice and some that have ended. */
    void forEachUnfiled(Consumer<LoopTimer> action) {
        far.forEach(action);
        inbox.forEach(action);
    }

    void clearUnfiled() {
        far.clear();
        inbox.clear();
    }

    private void remove(LoopTimer timer) {
        if (timer.isQueued()) {
            queue.cancel(timer.id());
            timer.clearId();
        }
    }

    private void takeFromInbox(LoopTimer timer) {
        long due = timer.due();
        if (due < EARLIEST) {
            remove(timer);
        } else if (!timer.isQueued() && !(holdsBackFarTimers && far.offer(timer, due, queue.size()))) {
            file(timer);
        }
    }
}
