package dev.timerlab.internal;

import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.TimerLoop;
import dev.timerlab.loop.Timers;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What an adapter may do with the loop that it has {@linkplain LoopAccess#build built}, beyond the public API. */
public interface LoopControl {
    /** Decides, in each of the loop's turns, how long it waits and which threads run the due timers. */
    interface Dispatcher extends Timers {
        /** Is given the abandoned timers when the loop ends. It is called again if it runs out of memory. */
        default void loopEnded(List<LoopTimer> abandoned) {}
    }

    /** Gives the loop. */
    TimerLoop loop();

    /** Has the loop leave its timers to a dispatcher. Call it before the loop first runs. */
    void dispatchWith(Dispatcher dispatcher);

    /**
     * Starts the loop's thread unless one is running it, or throws what the factory or the thread threw. The thread ends
     * when {@code idle} is true after a turn, and this can then be called again.
     */
    void ensureStarted(BooleanSupplier idle);

    /** Makes a thread with the loop's factory, or throws. */
    Thread newThread(Runnable work);

    /** Tells a dispatcher when the next timer may be due. An earlier timer wakes the loop from then on. */
    long nextPollTime();

    /** Tells a dispatcher that has no free thread when the loop's own work is next due. No new timer wakes the loop. */
    long nextUpkeepTime();

    /** Ends the loop's current wait, or else its next one. */
    void wake();

    /**
     * Takes a due timer, which the caller must then {@link #run}, or returns null.
     *
     * @param timeHasMoved false only if the same thread's previous call, in this turn, had the same {@code now}
     */
    @Nullable
    LoopTimer claimDue(long now, boolean timeHasMoved);

    /** Tells when the run of a periodic timer that has just been claimed was due. */
    long dueTimeOfRun(LoopTimer periodic);

    /** Runs a claimed timer on this thread. What it throws goes to the error handler. */
    void run(LoopTimer claimed);

    /** Does as {@link TimerLoop#execute}, but never waits, however long the backlog. */
    void executeWithoutWaiting(Runnable task);

    /** Passes a failure to the error handler. */
    void report(Throwable failure);

    /** Counts the pending timers, less the periodic ones that are running. */
    int countWaiting();

    /** Counts the timers that have been cancelled. */
    long countCancelled();

    /** Returns a number above those of the timers that this thread has started, until it wraps. */
    int nextSequence();

    /** Lists the pending timers. It may name one twice, and some that have ended. */
    List<LoopTimer> listTimers();
}
