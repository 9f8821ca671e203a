package dev.timerlab.trace;

import dev.timerlab.Deadlines;
import dev.timerlab.loop.Clock;
import dev.timerlab.trace.EventBuffer.Kind;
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
    private final EventBuffer events;
    private final AtomicLong ids = new AtomicLong();
    private final Set<Timer> pending = ConcurrentHashMap.newKeySet();

    TaskTimers(ExecutorService scheduler, Clock clock, EventBuffer events) {
        this.scheduler = scheduler;
        this.clock = clock;
        this.events = events;
    }

    Timer start(long delay) {
        Timer timer = new Timer();
        timer.armAfter(delay);
        return timer;
    }

    boolean schedulerHasTerminated() {
        return scheduler.isTerminated();
    }

    /** Records as cancelled the tasks that the scheduler has dropped. */
    void sweep() {
        boolean over = schedulerHasTerminated();
        for (Timer timer : pending) {
            if (over || timer.isAbandoned()) {
                timer.drop();
            }
        }
    }

    void dropAll() {
        pending.forEach(Timer::drop);
    }

    /** One task's timer. Whichever threads race, each time that it is armed ends in one firing or one cancel. */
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
            if (!pending.remove(this)) {
                // A shutdown recorded it as cancelled, but a worker had taken it already. It becomes a new timer.
                events.add(Kind.SCHEDULED, clock, id, deadline);
            }
            events.add(Kind.FIRED, clock, id, 0);
            return true;
        }

        synchronized void armAfter(long delay) {
            if (!cancelled && list()) {
                deadline = events.addDelayed(clock, id, delay);
            }
        }

        synchronized void armAfterLastDeadline(long period) {
            if (!cancelled && list()) {
                deadline = Deadlines.after(deadline, period);
                events.add(Kind.SCHEDULED, clock, id, deadline);
            }
        }

        synchronized void cancel() {
            cancelled = true;
            drop();
        }

        synchronized void drop() {
            if (pending.remove(this)) {
                events.add(Kind.CANCELLED, clock, id, 0);
            }
        }

        /** Adds this to the pending timers. A full heap stops the recording, and must not end a periodic task. */
        private boolean list() {
            try {
                return pending.add(this);
            } catch (OutOfMemoryError noRoom) {
                events.stop(EventBuffer.NO_MEMORY);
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
