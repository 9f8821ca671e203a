package dev.timerlab.trace;

import dev.timerlab.Deadlines;
import dev.timerlab.internal.recording.Event;
import dev.timerlab.loop.Clock;
import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The timers that stand for a scheduler's tasks in a recording. A scheduler does not say which tasks it drops when it shuts
 * down, so this class keeps the pending ones, and looks at their futures to find out.
 */
final class TaskTimers {
    private final ExecutorService scheduler;
    private final Clock clock;
    private final Recording events;
    private final AtomicLong ids = new AtomicLong();
    private final Set<Timer> pending = ConcurrentHashMap.newKeySet();

    TaskTimers(ExecutorService scheduler, Clock clock, Recording events) {
        this.scheduler = scheduler;
        this.clock = clock;
        this.events = events;
    }

    Timer start(long delay) {
        Timer timer = new Timer();
        timer.armAfter(delay);
        return timer;
    }

    /** Tells whether the scheduler has terminated, and if so records that it has dropped all its tasks. */
    boolean endIfTerminated() {
        boolean over = scheduler.isTerminated();
        if (over && !pending.isEmpty()) {
            pending.clear();
            events.add(Event.CLEAR, clock, 0, 0);
        }
        return over;
    }

    /** Records as cancelled the tasks that the scheduler has dropped. */
    void sweep() {
        if (!endIfTerminated()) {
            pending.stream().filter(Timer::isAbandoned).forEach(Timer::drop);
        }
    }

    void dropAll() {
        pending.forEach(Timer::drop);
    }

    /** One task's timer. A shutdown may record it as cancelled after a worker has taken it, and then its firing follows. */
    final class Timer {
        private final long id = ids.incrementAndGet();

        private volatile @Nullable WeakReference<Future<?>> future;
        private long deadline;
        private boolean cancelled;

        void belongsTo(Future<?> owner) {
            future = new WeakReference<>(owner);
        }

        /** Returns false if a cancel has won the race with this run, and so the task must not start. */
        synchronized boolean fire() {
            if (cancelled) {
                return false;
            }
            pending.remove(this);
            events.add(Event.FIRE, clock, id, 0);
            return true;
        }

        void finish(boolean periodicDied) {
            events.add(periodicDied ? Event.THROW : Event.DONE, clock, id, 0);
        }

        synchronized void armAfter(long delay) {
            if (!cancelled && list()) {
                deadline = events.addDelayed(clock, id, delay);
            }
        }

        synchronized void armAfterLastDeadline(long period) {
            if (!cancelled && list()) {
                deadline = Deadlines.after(deadline, period);
                events.add(Event.SCHEDULE, clock, id, deadline);
            }
        }

        synchronized void cancel() {
            cancelled = true;
            drop();
        }

        synchronized void drop() {
            if (pending.remove(this)) {
                events.add(Event.CANCEL, clock, id, 0);
            }
        }

        /** Adds this to the pending timers. A full heap stops the recording, and must not end a periodic task. */
        private boolean list() {
            try {
                return pending.add(this);
            } catch (OutOfMemoryError noRoom) {
                events.writer().fail(noRoom);
                return false;
            }
        }

        private boolean isAbandoned() {
            WeakReference<Future<?>> known = future;
            if (known == null) {
                return false;
            }
            Future<?> owner = known.get();
            return owner == null || owner.isDone();
        }
    }
}
