package dev.timerlab.loop;

import static dev.timerlab.loop.LoopTimer.EARLIEST;

import dev.timerlab.Deadlines;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Takes the {@link TimerFiler}'s steps so that a full heap loses no timer.
 *
 * <p>A timer that cannot be filed stays where it was. If it was nowhere, because it has just been set or polled, it is kept
 * here, in a slot that was reserved beforehand. Either way the next {@link #catchUp} tries again, and the loop sleeps for
 * at most 10 ms until one succeeds. The queue's monitor guards all but {@link #report} and {@link #sitOut}, which only the
 * loop's thread calls.
 */
final class Shortage {
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long REPORT_EVERY_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final int FIRST_SLOTS = 64;

    private final TimerFiler filer;
    private final RunningTimers running;
    private final Clock clock;
    private final boolean realTime;
    private final Callbacks callbacks;
    private final ArrayList<LoopTimer> kept = new ArrayList<>(FIRST_SLOTS);

    private @Nullable OutOfMemoryError failure;
    private boolean pollFailed;
    private long nextReport = Long.MIN_VALUE;

    Shortage(TimerFiler filer, RunningTimers running, Clock clock, boolean realTime, Callbacks callbacks) {
        this.filer = filer;
        this.running = running;
        this.clock = clock;
        this.realTime = realTime;
        this.callbacks = callbacks;
    }

    /** Makes sure of a slot for one more timer and for each that is running, or throws with nothing changed. */
    void reserve() {
        kept.ensureCapacity(kept.size() + running.size() + 1);
    }

    /** Places a timer for which a slot has been reserved. */
    void place(LoopTimer timer, long notBefore) {
        try {
            filer.place(timer, notBefore);
        } catch (OutOfMemoryError noRoom) {
            failure = noRoom;
            kept.add(timer);
        }
    }

    /** Polls a timer, and reserves a slot for it. */
    @Nullable
    LoopTimer poll(long now) {
        try {
            reserve();
            return filer.poll(now);
        } catch (OutOfMemoryError noRoom) {
            failure = noRoom;
            pollFailed = true;
            return null;
        }
    }

    void catchUp(long now) {
        try {
            if (!kept.isEmpty()) {
                placeKept();
            }
            filer.catchUp(now);
        } catch (OutOfMemoryError noRoom) {
            failure = noRoom;
        }
    }

    /** Returns when the loop next has work, given when it is next to poll. */
    long nextWorkTime(long pollTime, long now) {
        if (failure == null) {
            return Math.min(pollTime, filer.nextCatchUpTime());
        }
        long retry = Deadlines.after(now, RETRY_NANOS);
        return pollFailed ? retry : Math.min(pollTime, retry);
    }

    /** Returns what has gone wrong since the last call, for the loop to {@link #report} once it has left the monitor. */
    @Nullable
    OutOfMemoryError takeFailure() {
        OutOfMemoryError last = failure;
        if (last != null) {
            failure = null;
            pollFailed = false;
        }
        return last;
    }

    /**
     * The heap is often full only for a moment, so in real time this tells the error handler now and then. In virtual time
     * no waiting would help, so it throws the error to whoever runs the loop.
     */
    void report(OutOfMemoryError noRoom) {
        if (!realTime) {
            throw noRoom;
        }
        long now = clock.now();
        if (now >= nextReport) {
            nextReport = Deadlines.after(now, REPORT_EVERY_NANOS);
            callbacks.report(noRoom);
        }
    }

    /** Pauses before the loop repeats some other step for which there was no memory. */
    static void sitOut() {
        LockSupport.parkNanos(RETRY_NANOS);
    }

    /** Gives the timers that are kept here. */
    List<LoopTimer> kept() {
        return kept;
    }

    private void placeKept() {
        int placed = 0;
        try {
            for (; placed < kept.size(); placed++) {
                filer.place(kept.get(placed), EARLIEST);
            }
        } catch (OutOfMemoryError noRoom) {
            failure = noRoom;
        }
        // Unlike clearing a sublist, this allocates nothing.
        for (int at = placed; at < kept.size(); at++) {
            kept.set(at - placed, kept.get(at));
        }
        for (; placed > 0; placed--) {
            kept.remove(kept.size() - 1);
        }
    }
}
