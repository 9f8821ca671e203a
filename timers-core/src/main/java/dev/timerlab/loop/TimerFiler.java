package dev.timerlab.loop;

import static dev.timerlab.loop.LoopTimer.EARLIEST;

import dev.timerlab.Deadlines;
import dev.timerlab.TimerQueue;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Brings a queue up to date with its timers' words, which is called <em>filing</em> them. The queue's monitor guards it. If
 * an allocation fails, every timer is still where it was.
 *
 * <p>A thread that cancels a timer writes its word and then reads its id, and tells the loop only if the timer is in the
 * queue. The filer writes the id and then, after a fence, reads the word again. So at least one of them sees what the other
 * did, and no cancelled timer is left in the queue. A batch from the inbox shares one fence, so that its cache misses overlap.
 */
final class TimerFiler implements TimerInbox.Reader {
    private static final long MOST_PUT_OFF_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final TimerQueue<LoopTimer> queue;
    private final TimerInbox inbox;
    private final Nursery nursery;
    private final int largeQueue;

    /** The time of the last {@link #catchUp}. No timer that was due by then had yet to be filed. */
    private long caughtUpAt = Long.MIN_VALUE;

    TimerFiler(TimerQueue<LoopTimer> queue, TimerInbox inbox, PendingCount pending, int largeQueue) {
        this.queue = queue;
        this.inbox = inbox;
        this.largeQueue = largeQueue;
        nursery = new Nursery(pending, timer -> file(timer, EARLIEST));
    }

    /** Empties the inbox, and moves the nursery on. Afterwards every timer that is due is in the queue. */
    void catchUp(long now) {
        caughtUpAt = now;
        inbox.drain(this);
        nursery.step(now);
    }

    /**
     * Tells whether a {@link #catchUp} can be put off, because timers that were due at the last one are still to be polled.
     * Those that have been set since would come after them anyway, and a loop that reads the inbox right behind its callers
     * slows both down.
     */
    boolean hasBacklog(long now) {
        return queue.nextPollTime() <= caughtUpAt && now < Deadlines.after(caughtUpAt, MOST_PUT_OFF_NANOS);
    }

    /** Returns when {@link #catchUp} must be called again, even if nothing more arrives. */
    long nextCatchUpTime() {
        return nursery.nextStepTime();
    }

    /**
     * Files a timer that has just been set, behind all that have left the inbox with the same deadline. If that deadline is
     * before {@code notBefore}, the timer takes its place at that time instead.
     */
    void place(LoopTimer timer, long notBefore) {
        long due = timer.due();
        if (due >= EARLIEST && nursery.addMoved(timer, due)) {
            remove(timer);
        } else {
            file(timer, notBefore);
        }
    }

    /** Takes a timer out of the queue, if it is there. */
    void remove(LoopTimer timer) {
        if (timer.isQueued()) {
            queue.cancel(timer.id());
            timer.setId(0);
        }
    }

    /** Takes out a timer that was due at the last {@link #catchUp}. It may have been postponed or cancelled since. */
    @Nullable
    LoopTimer poll(long now) {
        LoopTimer timer = queue.poll(Math.min(now, caughtUpAt));
        if (timer != null) {
            timer.setId(0);
        }
        return timer;
    }

    /** Shows every timer that is waiting to be filed, some perhaps twice and some that have ended. */
    void forEachUnfiled(Consumer<LoopTimer> action) {
        nursery.forEach(action);
        inbox.forEach(action);
    }

    void clearUnfiled() {
        nursery.clear();
        inbox.clear();
    }

    @Override
    public void read(LoopTimer timer) {
        long due = timer.due();
        if (due >= EARLIEST && !timer.isQueued()) {
            boolean mayWait = !nursery.isEmpty() || queue.size() >= largeQueue;
            if (!(mayWait && nursery.offer(timer, due, caughtUpAt))) {
                timer.setId(queue.schedule(due, timer));
            }
        }
    }

    @Override
    public void readAgain(LoopTimer timer) {
        if (timer.due() < EARLIEST) {
            remove(timer);
        }
    }

    private void file(LoopTimer timer, long notBefore) {
        long due = timer.due();
        if (due < EARLIEST) {
            remove(timer);
        } else if (timer.isQueued()) {
            queue.reschedule(timer.id(), Math.max(due, notBefore));
        } else {
            timer.setId(queue.schedule(Math.max(due, notBefore), timer));
            VarHandle.fullFence();
            readAgain(timer);
        }
    }
}
