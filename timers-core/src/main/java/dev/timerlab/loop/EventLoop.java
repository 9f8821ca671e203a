package dev.timerlab.loop;

import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/**
 * A bare event loop, in virtual or real time. In each turn it asks for the next poll time, waits until then and handles
 * the events that arrive, runs other threads' tasks, and fires due timers.
 *
 * <p>One thread runs the loop and owns its timers. Others may call {@link #execute}, which has no bound, and {@link #stop}. An exception
 * from a task or a callback comes out of {@link #turn} and {@link #run}, and the loop can be run again afterwards.
 * {@link TimerLoop} adds what a server needs.
 */
public final class EventLoop implements Executor {
    /** The most tasks, and the most timers, that one turn runs: neither can starve the other, or the events. */
    public static final int TURN_LIMIT = 256;

    private static final ThreadLocal<Boolean> IN_A_LOOP = ThreadLocal.withInitial(() -> false);

    private final Clock clock;
    private final Waiter waiter;
    private final Timers timers;
    private final TaskInbox inbox;

    private volatile boolean stopping;

    /**
     * Creates a loop.
     *
     * @param clock the time that deadlines refer to
     * @param waiter the way of waiting, on the same clock
     * @param timers the timers to fire
     */
    public EventLoop(Clock clock, Waiter waiter, Timers timers) {
        this(clock, waiter, timers, new TaskInbox());
    }

    EventLoop(Clock clock, Waiter waiter, Timers timers, TaskInbox inbox) {
        this.inbox = inbox;
        this.clock = clock;
        this.waiter = waiter;
        this.timers = timers;
    }

    /** Runs turns on this thread until {@link #stop} is called or the waiter says that nothing more can happen. */
    public void run() {
        runUntil(LoopRunner.NEVER);
    }

    /** As {@link #run}, but also returns once a condition is true. It returns false if the waiter ended the run. */
    boolean runUntil(BooleanSupplier done) {
        boolean nested = setLoopThread(true);
        try {
            while (!stopping) {
                if (!turn()) {
                    return false;
                }
                if (done.getAsBoolean()) {
                    break;
                }
            }
            return true;
        } finally {
            setLoopThread(nested);
        }
    }

    /** Notes whether the current thread is running a loop, and returns what was noted before. */
    static boolean setLoopThread(boolean running) {
        boolean before = isLoopThread();
        IN_A_LOOP.set(running);
        return before;
    }

    /** Tells whether the current thread is running any loop. */
    static boolean isLoopThread() {
        return IN_A_LOOP.get();
    }

    /**
     * Runs one turn.
     *
     * @return false, with no task or timer run, if the waiter says that nothing more can happen
     */
    public boolean turn() {
        long deadline = timers.nextPollTime();
        if (!waiter.await(inbox.isEmpty() ? deadline : clock.now())) {
            return false;
        }
        inbox.run(TURN_LIMIT);
        timers.expire(clock.now(), TURN_LIMIT);
        return true;
    }

    /**
     * Hands a task to the loop's thread, where it may use the timers. Tasks run in the order given. One that is still
     * waiting when the loop stops does not run.
     *
     * @param task what to run
     */
    @Override
    public void execute(Runnable task) {
        inbox.add(task);
        waiter.wake();
    }

    /** Makes {@link #run} return after the current turn, for good. */
    public void stop() {
        refuseMoreTurns();
        waiter.wake();
    }

    /** Stops the loop without using the waiter, which may be what has failed. */
    void refuseMoreTurns() {
        stopping = true;
    }

    boolean isStopping() {
        return stopping;
    }
}
