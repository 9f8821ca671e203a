package dev.timerlab.loop;

import static dev.timerlab.loop.LoopTimer.ABANDONED;
import static dev.timerlab.loop.LoopTimer.CANCELLED;
import static dev.timerlab.loop.LoopTimer.EARLIEST;
import static dev.timerlab.loop.LoopTimer.FIRED;
import static dev.timerlab.loop.LoopTimer.RUNNING;

import dev.timerlab.TimerQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A timer queue that any thread can use.
 *
 * <p>A timer's state is one word in the timer itself, and a change takes effect when that word is written. The queue
 * underneath is brought up to date afterwards, which is called <em>filing</em> the timer. The loop's thread files its own
 * changes at once. Other threads put the timer in the inbox, except when they postpone it: the loop then finds the new
 * deadline when the old one comes up.
 *
 * <p>So every pending timer is in at least one of four places: in the queue, no later than its deadline or the present;
 * in the inbox; in {@link #polled}; or in {@link #offQueue}. A timer leaves one of them only once it is safely in the
 * next, so an allocation that fails loses none. The step that failed is tried again in a later turn.
 *
 * <p>The queue's monitor is never held during a callback. Other threads take it only to stop the loop, to work as one of
 * a pool, or when the inbox is full. In that case they file the inbox themselves, which slows them to the queue's pace
 * without ever waiting for the loop's thread to be free.
 */
final class SharedTimerQueue implements Timers {
    /** At this backlog the loop is woken to file the inbox, while producers fill the rest. */
    private static final int WORTH_WAKING = TimerInbox.CAPACITY / 4;

    final TimerLoop loop;
    final @Nullable TimerObserver observer;

    private final Clock clock;
    private final TimerQueue<LoopTimer> queue;
    private final WakeupGate gate;
    private final PendingCount pending;
    private final TimerInbox inbox = new TimerInbox();
    private final TimerInbox.Reader filing = this::fileAll;
    private final Consumer<LoopTimer> firing = this::fire;
    private final Runnable clearing = this::clear;
    private final long[] ids = new long[TimerInbox.BATCH];

    /** The periodic timers that are running, and those for which the queue had no room when their run ended. */
    private final Set<PeriodicTimer> offQueue = Collections.newSetFromMap(new IdentityHashMap<>());

    private boolean rearmFailed;

    /** A timer that was polled from the queue, but could then be neither claimed for a run nor filed again. */
    private @Nullable LoopTimer polled;

    /** The failure that has left timers unfiled, if one has since the loop last went to sleep. */
    private @Nullable OutOfMemoryError shortage;

    private volatile boolean abandoning;
    private boolean abandoned;

    SharedTimerQueue(
            TimerLoop loop,
            TimerQueue<LoopTimer> queue,
            WakeupGate gate,
            PendingCount pending,
            @Nullable TimerObserver observer) {
        this.loop = loop;
        this.clock = loop.clock();
        this.queue = queue;
        this.gate = gate;
        this.pending = pending;
        this.observer = observer;
    }

    long deadlineIn(long delay, TimeUnit unit) {
        return Math.max(EARLIEST, Repeat.after(clock.now(), Math.max(0, unit.toNanos(delay))));
    }

    /**
     * Starts a timer, or throws and leaves no trace of it. If another thread ends the timer first, by stopping the loop,
     * then that thread accounts for it, and this call returns normally.
     */
    void start(LoopTimer timer, long deadline) {
        if (abandoning || (loop.isStopping() && !loop.inLoop())) {
            throw new LoopStoppedException();
        }
        pending.admit();
        try {
            timer.initDue(deadline);
            changed(timer, deadline);
            if (abandoning) {
                throw new LoopStoppedException();
            }
        } catch (RuntimeException | Error failure) {
            if (timer.end(ABANDONED)) {
                pending.release(1);
                throw failure;
            }
        }
    }

    boolean reset(LoopTimer timer, long deadline) {
        long before = timer.replaceIfPending(deadline);
        if (before < RUNNING) {
            return false;
        }
        if (deadline < before || loop.inLoop()) {
            changed(timer, deadline);
        }
        return true;
    }

    boolean cancel(LoopTimer timer) {
        if (!timer.end(CANCELLED)) {
            return false;
        }
        try {
            changed(timer, Long.MAX_VALUE);
            if (!timer.dropCallback() && !loop.inLoop()) {
                gate.requestCleanup();
            }
        } finally {
            pending.release(1);
        }
        return true;
    }

    /**
     * Puts a periodic timer back when its run has ended. If it was reset or cancelled during the run, that stands.
     *
     * <p>A next run that is already overdue is filed behind the timers that are due by now. Otherwise a timer that cannot
     * keep up with its rate would always be the earliest, and would hold the others back for ever.
     */
    void rearm(PeriodicTimer timer) {
        long now = clock.now();
        synchronized (queue) {
            timer.running = false;
            timer.swapDue(RUNNING, timer.deadlineAfterRun(now));
            long due = timer.due();
            try {
                if (due >= EARLIEST) {
                    long tick = queue.resolution();
                    timer.id = queue.schedule(Math.max(due, Math.max(now, EARLIEST + tick) - tick + 1), timer);
                }
                offQueue.remove(timer);
            } catch (OutOfMemoryError noRoom) {
                rearmFailed = true;
            }
        }
        long deadline = timer.due();
        if (deadline >= EARLIEST && !loop.inLoop()) {
            gate.wakeBy(deadline);
        }
    }

    /** Counts the pending timers, less the periodic ones that are in the middle of a run. */
    int countWaiting() {
        synchronized (queue) {
            int count = pending.get();
            for (PeriodicTimer timer : offQueue) {
                count -= timer.running && timer.due() >= RUNNING ? 1 : 0;
            }
            return count;
        }
    }

    /**
     * Ends every pending timer and returns them. Only the first call that succeeds finds any. It lists all the timers
     * before it ends one, so if the list cannot be allocated, it can be called again.
     */
    List<LoopTimer> abandon() {
        List<LoopTimer> left = new ArrayList<>();
        int count = 0;
        Throwable broken = null;
        synchronized (queue) {
            if (abandoned) {
                return left;
            }
            abandoning = true;
            try {
                queue.forEach(left::add);
            } catch (OutOfMemoryError noRoom) {
                throw noRoom;
            } catch (RuntimeException | Error failure) {
                // A queue that is too broken to list its timers must not keep the loop from ending.
                broken = failure;
            }
            left.addAll(offQueue);
            if (polled != null) {
                left.add(polled);
            }
            inbox.drain((timers, length) -> {
                for (int i = 0; i < length; i++) {
                    left.add(timers[i]);
                }
            });
            abandoned = true;
            offQueue.clear();
            polled = null;
            // This drops the timers that had ended, and second mentions of a timer. Unlike removeIf, it allocates
            // nothing.
            for (int i = 0; i < left.size(); i++) {
                if (left.get(i).end(ABANDONED)) {
                    left.set(count++, left.get(i));
                }
            }
            while (left.size() > count) {
                left.remove(left.size() - 1);
            }
        }
        pending.release(count);
        if (broken != null) {
            loop.report(broken);
        }
        loop.runReporting(clearing);
        return left;
    }

    @Override
    public long nextPollTime() {
        long next;
        OutOfMemoryError noRoom;
        synchronized (queue) {
            fileBacklog();
            long published = gate.publish(queue.nextPollTime());
            // A producer that came before the line above saw the loop awake, and did not wake it.
            fileBacklog();
            next = Math.min(published, queue.nextPollTime());
            noRoom = shortage;
            shortage = null;
        }
        if (noRoom == null) {
            return next;
        }
        loop.tolerate(noRoom);
        return Math.min(next, Repeat.after(clock.now(), LoopRunner.RETRY_NANOS));
    }

    @Override
    public int expire(long now, int limit) {
        return expire(now, limit, firing);
    }

    /** Claims due timers, and gives each to an action that calls {@link #fire}. */
    int expire(long now, int limit, Consumer<LoopTimer> action) {
        int fired = 0;
        for (LoopTimer timer; fired < limit && (timer = claimDue(now, fired == 0)) != null; fired++) {
            action.accept(timer);
        }
        return fired;
    }

    /**
     * Takes a due timer out of the queue and marks it as fired or running. The caller must pass it to {@link #fire}. It
     * returns null if none is due, and also after a turn's worth of postponed timers, so that other work gets its turn.
     */
    @Nullable
    LoopTimer claimDue(long now, boolean fileFirst) {
        LoopTimer claimed = null;
        synchronized (queue) {
            if (fileFirst) {
                fileBacklog();
            }
            try {
                for (int tries = 0; claimed == null && tries < EventLoop.TURN_LIMIT && mayPoll(); tries++) {
                    LoopTimer timer = queue.poll(now);
                    if (timer == null) {
                        break;
                    }
                    claimed = claimOrRefile(timer, now);
                }
            } catch (OutOfMemoryError noRoom) {
                shortage = noRoom;
            }
        }
        if (claimed != null && !(claimed instanceof PeriodicTimer)) {
            pending.release(1);
        }
        return claimed;
    }

    void fire(LoopTimer timer) {
        try {
            timer.fire();
        } catch (Throwable failure) {
            loop.report(failure);
        }
    }

    private void clear() {
        synchronized (queue) {
            queue.clear();
        }
    }

    /** There is room to keep only one timer that has been polled and cannot be filed. */
    private boolean mayPoll() {
        return !abandoning && polled == null;
    }

    private @Nullable LoopTimer claimOrRefile(LoopTimer timer, long now) {
        timer.id = 0;
        try {
            if (claim(timer, now)) {
                return timer;
            }
            file(timer);
            return null;
        } catch (RuntimeException | Error failure) {
            polled = timer;
            throw failure;
        }
    }

    private boolean claim(LoopTimer timer, long now) {
        long due = timer.due();
        if (due < EARLIEST || due > now) {
            return false;
        }
        if (!(timer instanceof PeriodicTimer periodic)) {
            return timer.swapDue(due, FIRED);
        }
        offQueue.add(periodic);
        if (!periodic.swapDue(due, RUNNING)) {
            offQueue.remove(periodic);
            return false;
        }
        periodic.running = true;
        periodic.runDue = due;
        return true;
    }

    /** Applies a timer's new state to the queue, and wakes the loop if that must happen before {@code deadline}. */
    private void changed(LoopTimer timer, long deadline) {
        if (loop.inLoop()) {
            try {
                synchronized (queue) {
                    file(timer);
                }
                return;
            } catch (OutOfMemoryError noRoom) {
                // The inbox needs no memory, and keeps the timer until the queue can take it.
            }
        }
        int backlog = inbox.offer(timer);
        if (backlog == TimerInbox.FULL) {
            getPastFullInbox(timer);
        }
        gate.wakeBy(backlog != TimerInbox.FULL && backlog < WORTH_WAKING ? deadline : EARLIEST);
    }

    @SuppressWarnings("ThreadPriorityCheck") // A descheduled producer can keep the inbox full; yielding lets it finish.
    private void getPastFullInbox(LoopTimer timer) {
        do {
            synchronized (queue) {
                if (!fileBacklog()) {
                    // The inbox stays full. A cancel needs no memory, and a start that finds none tells its caller.
                    file(timer);
                    return;
                }
            }
            Thread.yield();
        } while (inbox.offer(timer) == TimerInbox.FULL);
    }

    /** Files the timers that are waiting for it. It returns false if some are left, for lack of memory or by a stop. */
    private boolean fileBacklog() {
        if (abandoning) {
            return false;
        }
        try {
            if (polled != null) {
                file(polled);
                polled = null;
            }
            inbox.drain(filing);
            if (rearmFailed) {
                // This first runs when memory is short, and linking a lambda then can fail for good.
                for (Iterator<PeriodicTimer> timers = offQueue.iterator(); timers.hasNext(); ) {
                    PeriodicTimer timer = timers.next();
                    file(timer);
                    if (!timer.running) {
                        timers.remove();
                    }
                }
                rearmFailed = false;
            }
            return true;
        } catch (OutOfMemoryError noRoom) {
            shortage = noRoom;
            return false;
        }
    }

    /** Reads the timers in one tight loop, and cancels those that have ended in another, so that cache misses overlap. */
    private void fileAll(LoopTimer[] timers, int count) {
        int ended = 0;
        for (int i = 0; i < count; i++) {
            LoopTimer timer = timers[i];
            if (timer.id != 0 && timer.due() < EARLIEST) {
                ids[ended++] = timer.id;
                timer.id = 0;
            }
        }
        for (int i = 0; i < ended; i++) {
            queue.cancel(ids[i]);
        }
        for (int i = 0; i < count; i++) {
            file(timers[i]);
        }
    }

    /** Makes the queue agree with a timer's word. Filing a timer twice does no harm. */
    private void file(LoopTimer timer) {
        long due = timer.due();
        if (due < EARLIEST) {
            if (timer.id != 0) {
                queue.cancel(timer.id);
                timer.id = 0;
            }
        } else if (timer.id != 0) {
            queue.reschedule(timer.id, due);
        } else if (!(timer instanceof PeriodicTimer periodic && periodic.running)) {
            timer.id = queue.schedule(due, timer);
        }
    }
}
