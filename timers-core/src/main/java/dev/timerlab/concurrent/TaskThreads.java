package dev.timerlab.concurrent;

import dev.timerlab.Deadlines;
import dev.timerlab.internal.LoopControl;
import dev.timerlab.loop.Clock;
import dev.timerlab.loop.LoopTimer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Runs a loop's timers as an executor runs its tasks: on threads that start when they are first needed, and that a shutdown
 * can interrupt. An interrupt that was meant for one task never reaches the next.
 */
abstract class TaskThreads implements LoopControl.Dispatcher {
    final LoopControl control;
    final Clock clock;

    private final Consumer<List<LoopTimer>> whenEnded;
    private final CountDownLatch ended = new CountDownLatch(1);

    private volatile boolean interrupting;

    /** Takes an action that is given the abandoned timers when the loop ends, and again if it runs out of memory. */
    TaskThreads(LoopControl control, Consumer<List<LoopTimer>> whenEnded) {
        this.control = control;
        this.clock = control.loop().clock();
        this.whenEnded = whenEnded;
    }

    /** Starts the threads that one more task calls for. If none could run it, this throws the cause. */
    abstract void startThreads();

    /** Interrupts the threads that are running tasks. */
    abstract void interruptThreads();

    /** Gives the counts of each thread that runs tasks. */
    abstract List<RunCounts> counts();

    /** Starts the threads for a timer that has just been started. If none can run it, this cancels the timer and throws. */
    final void startFor(LoopTimer timer) {
        try {
            startThreads();
        } catch (RuntimeException | Error cannotStart) {
            // If the timer has ended, another caller's thread has fired it or a shutdown has returned it.
            if (timer.cancel()) {
                throw cannotStart;
            }
        }
    }

    /** Interrupts the tasks that are running, and any that start from now on. */
    final void interrupt() {
        interrupting = true;
        interruptThreads();
    }

    /** Clears the last task's interrupt before it reads the flag, so that one from {@link #interrupt} is never lost. */
    final void run(LoopTimer claimed, RunCounts counts) {
        Thread.interrupted();
        if (interrupting) {
            Thread.currentThread().interrupt();
        }
        long due = claimed instanceof DelayedTask<?> task ? task.dueAt() : control.dueTimeOfRun(claimed);
        counts.begin(clock.now() - due);
        control.run(claimed);
        counts.complete();
    }

    final SchedulerStatistics statistics(long rejected) {
        long completed = 0;
        long begun = 0;
        long totalLateness = 0;
        long maxLateness = 0;
        for (RunCounts thread : counts()) {
            long ofThread = thread.completed();
            completed += ofThread;
            begun += Math.min(thread.begun(), ofThread + 1);
            totalLateness = Deadlines.after(totalLateness, thread.totalLatenessNanos());
            maxLateness = Math.max(maxLateness, thread.maxLatenessNanos());
        }
        return new SchedulerStatistics(
                control.countWaiting(),
                (int) (begun - completed),
                completed,
                control.countCancelled(),
                rejected,
                Duration.ofNanos(totalLateness),
                Duration.ofNanos(maxLateness));
    }

    @Override
    public void loopEnded(List<LoopTimer> abandoned) {
        whenEnded.accept(abandoned);
        ended.countDown();
    }

    /** Tells whether the loop has ended and no task is running. */
    boolean isTerminated() {
        return ended.getCount() == 0;
    }

    boolean awaitTermination(long nanos) throws InterruptedException {
        return isTerminated() || ended.await(nanos, TimeUnit.NANOSECONDS);
    }
}
