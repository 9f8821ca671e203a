package dev.timerlab.loop;

import static dev.timerlab.loop.LoopTimer.ABANDONED;
import static dev.timerlab.loop.LoopTimer.CANCELLED;
import static dev.timerlab.loop.LoopTimer.EARLIEST;
import static dev.timerlab.loop.LoopTimer.FIRED;
import static dev.timerlab.loop.LoopTimer.RUNNING;

import dev.timerlab.Deadlines;
import dev.timerlab.TimerQueue;
import dev.timerlab.internal.LoopControl;
import dev.timerlab.internal.LoopProbe;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A timer queue that any thread can use.
 *
 * <p>A timer's state is one word in the timer itself, and a change takes effect when that word is written. The queue
 * underneath is brought up to date afterwards, by a {@link TimerFiler}. The loop's thread files its own changes at once.
 * Other threads put a new timer in the {@link TimerInbox}, and a cancelled one only if it has reached the queue. When they
 * postpone a timer, the loop finds the new deadline once the old one comes up.
 *
 * <p>So a timer that waits for its deadline is either in the queue or on its way there: in the inbox, and then perhaps in
 * the {@link Nursery}. Only a {@link Shortage} of memory can hold it up on that way.
 *
 * <p>The queue's monitor is never held during a callback. Other threads take it only to move a timer earlier, to stop the
 * loop, to run a timer, or when they outrun the loop. In that case they file the inbox themselves, which slows them to the
 * queue's pace without ever waiting for the loop's thread to be free.
 */
final class SharedTimerQueue implements LoopControl.Dispatcher {
    /** A producer that has this many full chunks in the inbox files them itself. */
    private static final int MOST_CHUNKS_WAITING = 16;

    final TimerLoop loop;
    final LoopProbe probe;
    final Callbacks callbacks;
    final Shortage shortage;

    private final Clock clock;
    private final TimerQueue<LoopTimer> queue;
    private final WakeupGate gate;
    private final PendingCount pending;
    private final TimerInbox inbox;
    private final TimerFiler filer;
    private final RunningTimers running = new RunningTimers();
    private final Runnable clearing = this::clear;

    /** How long after its deadline the queue may fire a timer. */
    private final long slack;

    private volatile boolean abandoning;
    private boolean abandoned;

    SharedTimerQueue(TimerLoop loop, TimerQueue<LoopTimer> queue, Sizes sizes, WakeupGate gate, LoopProbe probe) {
        this.loop = loop;
        this.queue = queue;
        this.gate = gate;
        this.probe = probe;
        clock = loop.clock();
        callbacks = loop.callbacks;
        pending = loop.pending;
        slack = queue.resolution() - 1;
        inbox = new TimerInbox(pending.stripes, sizes);
        filer = new TimerFiler(queue, inbox, pending, sizes.largeQueue());
        shortage = new Shortage(filer, running, clock, gate.waitsInRealTime(), callbacks);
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
            if (inLoop) {
                synchronized (queue) {
                    shortage.reserve();
                    place(timer, EARLIEST);
                }
            } else {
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
        boolean inLoop = loop.inLoop();
        for (long due; !inLoop && (due = timer.due()) >= EARLIEST && due <= deadline; ) {
            if (timer.swapDue(due, deadline)) {
                return true;
            }
        }
        synchronized (queue) {
            shortage.reserve();
            long before = timer.replaceFrom(EARLIEST, deadline);
            if (before == RUNNING) {
                ((PeriodicTimer) timer).resetTo = deadline;
            }
            if (before < EARLIEST) {
                return before == RUNNING;
            }
            place(timer, EARLIEST);
        }
        if (!inLoop) {
            wakeFor(deadline);
        }
        return true;
    }

    boolean cancel(LoopTimer timer) {
        Stripe stripe = pending.stripes.current();
        if (!timer.end(CANCELLED)) {
            return false;
        }
        try {
            boolean released = timer.dropCallback();
            if (timer.isQueued() && (loop.inLoop() || !trySend(stripe, timer))) {
                synchronized (queue) {
                    filer.remove(timer);
                }
            } else if (!released && !loop.inLoop()) {
                gate.requestCleanup();
            }
        } finally {
            pending.releaseCancelled(stripe);
        }
        return true;
    }

    /**
     * Puts a periodic timer back when its run has ended, unless it has been cancelled meanwhile.
     *
     * <p>A next run that is already overdue is filed behind the timers that are due by now. Otherwise a timer that cannot
     * keep up with its rate would always be the earliest, and would hold the others back for ever.
     */
    void rearm(PeriodicTimer timer) {
        long now = clock.now();
        long next;
        synchronized (queue) {
            running.remove(timer);
            next = timer.deadlineAfterRun(now);
            if (!timer.arm(next)) {
                return;
            }
            place(timer, Deadlines.after(now, -slack));
        }
        if (!loop.inLoop()) {
            wakeFor(next);
        }
    }

    @Override
    public long nextPollTime() {
        return prepareToWait(true);
    }

    /** Does as {@link #nextPollTime} for a loop that cannot fire timers at present, and that new ones are not to wake. */
    long nextUpkeepTime() {
        return prepareToWait(false);
    }

    @Override
    public int expire(long now, int limit) {
        int fired = 0;
        for (LoopTimer timer; fired < limit && (timer = claimDue(now, fired == 0)) != null; fired++) {
            timer.runClaimed();
        }
        return fired;
    }

    /**
     * Takes a due timer out of the queue and marks it as fired or running. The caller must then run it. This returns null if
     * none is due, and also after a turn's worth of postponed timers, so that other work gets its turn.
     */
    @Nullable
    LoopTimer claimDue(long now, boolean timeHasMoved) {
        LoopTimer claimed = null;
        synchronized (queue) {
            if (timeHasMoved && !filer.hasBacklog(now)) {
                catchUp(now);
            }
            for (int tries = 0; claimed == null && tries < EventLoop.TURN_LIMIT && !abandoning; tries++) {
                LoopTimer timer = shortage.poll(now);
                if (timer == null) {
                    break;
                }
                if (claim(timer, now)) {
                    claimed = timer;
                } else {
                    shortage.place(timer, EARLIEST);
                }
            }
        }
        if (claimed != null && !(claimed instanceof PeriodicTimer)) {
            pending.release(1);
        }
        return claimed;
    }

    /** Counts the pending timers, less the periodic ones that are in the middle of a run. */
    int countWaiting() {
        synchronized (queue) {
            return pending.get() - running.countPending();
        }
    }

    /** Lists the pending timers. It may name one twice, and some that have ended. */
    List<LoopTimer> list() {
        List<LoopTimer> all = new ArrayList<>();
        synchronized (queue) {
            addThoseOffQueue(all);
            queue.forEach(all::add);
        }
        return all;
    }

    /**
     * Ends every pending timer and returns them. Only the first call that succeeds finds any. It lists all the timers
     * before it ends one, so if the list cannot be allocated, it can be called again.
     */
    List<LoopTimer> abandon() {
        List<LoopTimer> left = new ArrayList<>();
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
            shortage.kept().clear();
            abandonEach(left);
        }
        pending.release(left.size());
        if (broken != null) {
            callbacks.report(broken);
        }
        callbacks.run(clearing);
        return left;
    }

    /** Files the inbox before and after it publishes the coming wait, as {@link WakeupGate} requires. */
    private long prepareToWait(boolean forTimers) {
        long next;
        OutOfMemoryError noRoom;
        synchronized (queue) {
            long now = clock.now();
            if (!(forTimers && filer.hasBacklog(now))) {
                catchUp(now);
            }
            next = nextWork(forTimers, now);
            if (next > now) {
                long published = forTimers ? gate.publish(next) : gate.publishDeaf(next);
                catchUp(now);
                next = Math.min(published, nextWork(forTimers, now));
            }
            noRoom = shortage.takeFailure();
        }
        if (noRoom != null) {
            shortage.report(noRoom);
        }
        return next;
    }

    private long nextWork(boolean forTimers, long now) {
        return shortage.nextWorkTime(forTimers ? queue.nextPollTime() : Long.MAX_VALUE, now);
    }

    /** Files what is waiting. If another thread leaves timers in the nursery, the loop must wake to move them on. */
    private void catchUp(long now) {
        if (!abandoning) {
            shortage.catchUp(now);
            if (!loop.inLoop()) {
                gate.wakeBy(filer.nextCatchUpTime());
            }
        }
    }

    /** Files a timer that this thread has just set, behind those that it sent earlier. */
    private void place(LoopTimer timer, long notBefore) {
        if (inbox.hasUnread(pending.stripes.current())) {
            catchUp(clock.now());
        }
        shortage.place(timer, notBefore);
    }

    private boolean claim(LoopTimer timer, long now) {
        long due = timer.due();
        if (due < EARLIEST || due > now) {
            return false;
        }
        if (!(timer instanceof PeriodicTimer periodic)) {
            return timer.swapDue(due, FIRED);
        }
        if (!periodic.beginRun(due)) {
            return false;
        }
        running.add(periodic);
        return true;
    }

    /** Puts a timer in the inbox, and wakes the loop if it must look by {@code deadline} or a chunk is full. */
    private void send(Stripe stripe, LoopTimer timer, long deadline) {
        int waiting = inbox.offer(stripe, timer);
        if (waiting == 0) {
            wakeFor(deadline);
            return;
        }
        if (waiting >= MOST_CHUNKS_WAITING) {
            synchronized (queue) {
                catchUp(clock.now());
            }
        }
        gate.wake();
    }

    /** Sends a cancelled timer, unless the inbox has no memory. Removing it from the queue directly needs none. */
    private boolean trySend(Stripe stripe, LoopTimer cancelled) {
        try {
            send(stripe, cancelled, Long.MAX_VALUE);
            return true;
        } catch (OutOfMemoryError noRoom) {
            return false;
        }
    }

    /** A queue with a tick has its timers fire late, and so a deadline within the tick that is awaited wakes nobody. */
    private void wakeFor(long deadline) {
        gate.wakeBy(Deadlines.after(deadline, slack));
    }

    private void addThoseOffQueue(List<LoopTimer> timers) {
        running.forEach(timers::add);
        timers.addAll(shortage.kept());
        filer.forEachUnfiled(timers::add);
    }

    /** Drops from the list the timers that had ended, and second mentions. Unlike removeIf, this allocates nothing. */
    private static void abandonEach(List<LoopTimer> timers) {
        int count = 0;
        for (int i = 0; i < timers.size(); i++) {
            if (timers.get(i).end(ABANDONED)) {
                timers.set(count++, timers.get(i));
            }
        }
        while (timers.size() > count) {
            timers.remove(timers.size() - 1);
        }
    }

    private void clear() {
        synchronized (queue) {
            queue.clear();
        }
    }
}
