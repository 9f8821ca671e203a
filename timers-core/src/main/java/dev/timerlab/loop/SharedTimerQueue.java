package dev.timerlab.loop;

import static dev.timerlab.loop.LoopTimer.ABANDONED;
import static dev.timerlab.loop.LoopTimer.CANCELLED;
import static dev.timerlab.loop.LoopTimer.EARLIEST;
import static dev.timerlab.loop.LoopTimer.FIRED;
import static dev.timerlab.loop.LoopTimer.RUNNING;

import dev.timerlab.Deadlines;
import dev.timerlab.TimerQueue;
import dev.timerlab.internal.LoopProbe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A timer queue that any thread can use.
 *
 * <p>A timer's state is one word in the timer itself, and a change takes effect when that word is written. The queue
 * underneath is brought up to date afterwards, by a {@link TimerFiler}. The loop's thread files its own changes at once.
 * Other threads put a new timer in the inbox, and a cancelled one only if it has reached the queue. When they postpone a
 * timer, the loop finds the new deadline once the old one comes up.
 *
 * <p>So every pending timer is in at least one of five places: in the queue, no later than its deadline or the present;
 * in the inbox; among the far timers; in {@link #polled}; or in {@link #offQueue}. A timer leaves one of them only once it
 * is safely in the next, so an allocation that fails loses none. The step that failed is tried again in a later turn.
 *
 * <p>The queue's monitor is never held during a callback. Other threads take it only to move a timer earlier, to stop the
 * loop, to work as one of a pool, or when they outrun the loop. In that case they file the inbox themselves, which slows
 * them to the queue's pace without ever waiting for the loop's thread to be free.
 */
final class SharedTimerQueue implements Timers {
    /** A producer that has this many full chunks in the inbox files them itself. */
    private static final int MOST_CHUNKS_WAITING = 16;

    final TimerLoop loop;
    final LoopProbe probe;

    private final Clock clock;
    private final TimerQueue<LoopTimer> queue;
    private final WakeupGate gate;
    private final PendingCount pending;
    private final TimerFiler filer;
    /** Null unless the loop is a scheduler's, since it costs a reading of the clock for each run. */
    private final @Nullable LatenessMeter lateness;

    private final Consumer<LoopTimer> firing = this::fire;
    private final Runnable clearing = this::clear;

    /** The periodic timers that are running, and those for which the queue had no room when their run ended. */
    private final Set<PeriodicTimer> offQueue = Collections.newSetFromMap(new IdentityHashMap<>(2));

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
            LoopProbe probe,
            @Nullable LatenessMeter lateness) {
        this.loop = loop;
        this.clock = loop.clock();
        this.queue = queue;
        this.gate = gate;
        this.pending = pending;
        this.probe = probe;
        this.lateness = lateness;
        filer = new TimerFiler(queue, clock, pending, new TimerInbox(pending.stripes));
    }

    long deadlineIn(long delay, TimeUnit unit) {
        return Math.max(EARLIEST, Deadlines.after(clock.now(), Math.max(0, unit.toNanos(delay))));
    }

    /**
     * Starts a timer, or throws and leaves no trace of it. If another thread ends the timer first, by stopping the loop,
     * then that thread accounts for it, and this call returns normally.
     */
    void start(LoopTimer timer, Object task, long deadline) {
        boolean inLoop = loop.inLoop();
        if (abandoning || (!inLoop && loop.isStopping())) {
            throw new LoopStoppedException();
        }
        Stripe stripe = pending.stripes.current();
        pending.admit(stripe);
        try {
            timer.initDue(deadline);
            probe.scheduled(timer, task, deadline);
            if (!inLoop || !fileNow(timer)) {
                send(stripe, timer, deadline);
            }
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
        long before;
        while ((before = timer.replaceFrom(EARLIEST, deadline)) == RUNNING) {
            synchronized (queue) {
                if (timer.due() == RUNNING) {
                    ((PeriodicTimer) timer).resetTo = deadline;
                    return true;
                }
            }
        }
        if (before < RUNNING) {
            return false;
        }
        if (loop.inLoop()) {
            fileNow(timer);
        } else if (deadline < before) {
            synchronized (queue) {
                // Timers that were set earlier for the same deadline go first.
                fileBacklog();
                fileNow(timer);
            }
            gate.wakeBy(deadline);
        }
        return true;
    }

    boolean cancel(LoopTimer timer) {
        Stripe stripe = pending.stripes.current();
        FarTimers far = filer.far;
        boolean inLoop = loop.inLoop();
        if (!timer.end(CANCELLED)) {
            return false;
        }
        try {
            if (timer.isQueued()) {
                removeFromQueue(stripe, timer);
            }
            boolean holdsUsersObjects = !timer.dropCallback();
            if ((far.noteCancel() || holdsUsersObjects) && !inLoop) {
                gate.requestCleanup();
            }
        } finally {
            pending.releaseCancelled(stripe);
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
            Object task = timer.task();
            if (task != null && timer.due() == RUNNING) {
                long next = timer.deadlineAfterRun(now);
                probe.scheduled(timer, task, next);
                if (!timer.swapDue(RUNNING, next)) {
                    probe.cancelled(timer);
                }
            }
            long due = timer.due();
            try {
                if (due >= EARLIEST) {
                    long tick = queue.resolution();
                    filer.add(timer, Math.max(due, Math.max(now, EARLIEST + tick) - tick + 1));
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

    LoopStatistics statistics(long completed) {
        LatenessMeter meter = Objects.requireNonNull(lateness);
        synchronized (queue) {
            return new LoopStatistics(
                    countWaiting(), meter.runs, completed, pending.cancelled(), meter.totalNanos, meter.maxNanos);
        }
    }

    /** Lists the pending timers. It may name one twice, and some that have ended. */
    List<LoopTimer> list() {
        List<LoopTimer> all = new ArrayList<>();
        synchronized (queue) {
            queue.forEach(all::add);
            addThoseOffQueue(all);
        }
        return all;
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
            addThoseOffQueue(left);
            abandoned = true;
            filer.clearUnfiled();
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
            long published = gate.publish(filer.nextPollTime());
            // A producer that came before the line above saw the loop awake, and did not wake it.
            fileBacklog();
            next = Math.min(published, filer.nextPollTime());
            noRoom = shortage;
            shortage = null;
        }
        if (noRoom == null) {
            return next;
        }
        loop.tolerate(noRoom);
        return Math.min(next, Deadlines.after(clock.now(), LoopRunner.RETRY_NANOS));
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
        timer.runClaimed();
    }

    private void addThoseOffQueue(List<LoopTimer> timers) {
        timers.addAll(offQueue);
        if (polled != null) {
            timers.add(polled);
        }
        filer.forEachUnfiled(timers::add);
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
        timer.clearId();
        try {
            long due = timer.due();
            if (claim(timer, due, now)) {
                if (lateness != null) {
                    lateness.record(clock.now() - due);
                }
                return timer;
            }
            filer.file(timer);
            return null;
        } catch (RuntimeException | Error failure) {
            polled = timer;
            throw failure;
        }
    }

    private boolean claim(LoopTimer timer, long due, long now) {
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
        periodic.resetTo = RUNNING;
        return true;
    }

    /**
     * Files a timer, and returns false if the queue has no room for it. A timer that was waiting to be filed then waits on,
     * and is tried again by its deadline.
     */
    private boolean fileNow(LoopTimer timer) {
        synchronized (queue) {
            try {
                filer.file(timer);
                return true;
            } catch (OutOfMemoryError noRoom) {
                filer.far.expectBy(Math.max(EARLIEST, timer.due()));
                return false;
            }
        }
    }

    /** Puts a timer in the inbox, and wakes the loop if it must look before {@code deadline} or a chunk is full. */
    private void send(Stripe stripe, LoopTimer timer, long deadline) {
        int waiting = filer.inbox.offer(stripe, timer);
        if (waiting >= MOST_CHUNKS_WAITING) {
            synchronized (queue) {
                fileBacklog();
            }
        }
        gate.wakeBy(waiting == 0 ? deadline : EARLIEST);
    }

    /** Filing a cancel needs no memory, so it serves when the inbox has none. */
    private void removeFromQueue(Stripe stripe, LoopTimer cancelled) {
        if (!loop.inLoop()) {
            try {
                send(stripe, cancelled, Long.MAX_VALUE);
                return;
            } catch (OutOfMemoryError noRoom) {
                // It is filed below.
            }
        }
        fileNow(cancelled);
    }

    /** Files the timers that are waiting for it. Some may be left, for lack of memory or by a stop. */
    private void fileBacklog() {
        if (abandoning) {
            return;
        }
        try {
            if (polled != null) {
                filer.file(polled);
                polled = null;
            }
            filer.catchUp();
            if (rearmFailed) {
                // This first runs when memory is short, and linking a lambda then can fail for good.
                for (Iterator<PeriodicTimer> timers = offQueue.iterator(); timers.hasNext(); ) {
                    PeriodicTimer timer = timers.next();
                    filer.file(timer);
                    if (!timer.running) {
                        timers.remove();
                    }
                }
                rearmFailed = false;
            }
        } catch (OutOfMemoryError noRoom) {
            shortage = noRoom;
        }
    }
}
