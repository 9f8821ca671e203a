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
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * A timer queue that any thread can use.
 *
 * <p>The truth about a timer is its own word, and the queue follows it: every pending timer that is not running is
 * filed at or before its deadline or the present, or is in the inbox. The loop's thread files its changes at once. Other threads leave
 * theirs in the inbox, except a postponement, which is found when the old deadline comes up.
 *
 * <p>The queue's monitor is never held over a callback. Other threads take it only to stop the loop, to end a worker's
 * run, or when the inbox is full. Then they file it themselves, which slows a producer to the queue's pace and cannot
 * deadlock, even with a callback that waits for that producer.
 */
final class Timetable implements Timers {
    /** At this backlog the loop is woken to file the inbox, while producers fill the rest. */
    private static final int WORTH_WAKING = TimerInbox.CAPACITY / 4;

    private final Clock clock;
    private final TimerQueue<LoopTimer> queue;
    private final Alarm alarm;
    private final Admission admission;
    private final TimerLoop loop;
    private final TimerInbox inbox = new TimerInbox();
    private final TimerInbox.Reader filing = this::fileAll;
    private final long[] ids = new long[TimerInbox.BATCH];
    private final Set<PeriodicTimer> running = Collections.newSetFromMap(new IdentityHashMap<>());

    private volatile boolean abandoned;

    Timetable(Clock clock, TimerQueue<LoopTimer> queue, Alarm alarm, Admission admission, TimerLoop loop) {
        this.clock = clock;
        this.queue = queue;
        this.alarm = alarm;
        this.admission = admission;
        this.loop = loop;
    }

    long deadlineIn(long delay, TimeUnit unit) {
        return Math.max(EARLIEST, Repeat.after(clock.now(), Math.max(0, unit.toNanos(delay))));
    }

    void start(LoopTimer timer, long deadline) {
        if (abandoned || (loop.isStopping() && !loop.inLoop())) {
            throw new LoopStoppedException();
        }
        admission.admit();
        timer.initDue(deadline);
        changed(timer, deadline);
        if (abandoned && timer.end(ABANDONED)) {
            admission.release(1);
            throw new LoopStoppedException();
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
        changed(timer, Long.MAX_VALUE);
        if (!timer.dropCallback() && !loop.inLoop()) {
            alarm.tidySoon();
        }
        admission.release(1);
        return true;
    }

    /**
     * Ends a run. A reset or a cancel during it stands. A run that is overdue goes behind the timers that are due by
     * now, or a timer that cannot keep its rate would hold them back for ever.
     */
    void rearm(PeriodicTimer timer) {
        long now = clock.now();
        synchronized (queue) {
            timer.running = false;
            running.remove(timer);
            timer.swapDue(RUNNING, timer.deadlineAfterRun(now));
            long due = timer.due();
            if (due >= EARLIEST) {
                long tick = queue.resolution();
                timer.id = queue.schedule(Math.max(due, Math.max(now, EARLIEST + tick) - tick + 1), timer);
            }
        }
        long deadline = timer.due();
        if (deadline >= EARLIEST && !loop.inLoop()) {
            alarm.wakeBy(deadline);
        }
    }

    /** Ends every pending timer and returns them. Only the first call finds any; a start that loses the race throws. */
    List<LoopTimer> abandon() {
        List<LoopTimer> left = new ArrayList<>();
        synchronized (queue) {
            if (abandoned) {
                return left;
            }
            abandoned = true;
            inbox.drain(filing);
            queue.forEach(left::add);
            queue.clear();
            left.addAll(running);
            left.removeIf(timer -> !timer.end(ABANDONED));
        }
        admission.release(left.size());
        return left;
    }

    @Override
    public long nextPollTime() {
        synchronized (queue) {
            inbox.drain(filing);
            long promised = alarm.set(queue.nextPollTime());
            inbox.drain(filing);
            return Math.min(promised, queue.nextPollTime());
        }
    }

    @Override
    public int expire(long now, int limit) {
        int fired = 0;
        for (int polled = 0; polled < limit; polled++) {
            LoopTimer timer;
            synchronized (queue) {
                if (polled == 0) {
                    inbox.drain(filing);
                }
                timer = abandoned ? null : queue.poll(now);
                if (timer == null) {
                    break;
                }
                timer.id = 0;
                if (!claim(timer, now)) {
                    file(timer);
                    continue;
                }
            }
            fire(timer);
            fired++;
        }
        return fired;
    }

    private boolean claim(LoopTimer timer, long now) {
        long due = timer.due();
        if (due < EARLIEST || due > now || !timer.swapDue(due, timer instanceof PeriodicTimer ? RUNNING : FIRED)) {
            return false;
        }
        if (timer instanceof PeriodicTimer periodic) {
            periodic.running = true;
            periodic.runDue = due;
            running.add(periodic);
        }
        return true;
    }

    private void fire(LoopTimer timer) {
        if (!(timer instanceof PeriodicTimer)) {
            admission.release(1);
        }
        try {
            timer.fire();
        } catch (Throwable failure) {
            loop.report(failure);
        }
    }

    /** Has the queue follow a change to a timer's word, by a time. */
    @SuppressWarnings("ThreadPriorityCheck") // A descheduled producer can keep the inbox full; yielding lets it finish.
    private void changed(LoopTimer timer, long by) {
        if (loop.inLoop()) {
            synchronized (queue) {
                file(timer);
            }
            return;
        }
        int backlog;
        while ((backlog = inbox.offer(timer)) == TimerInbox.FULL) {
            synchronized (queue) {
                inbox.drain(filing);
            }
            Thread.yield();
        }
        alarm.wakeBy(backlog < WORTH_WAKING ? by : EARLIEST);
    }

    /** Two tight loops first read the timers and cancel those that have ended, so that the cache misses overlap. */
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
