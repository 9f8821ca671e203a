package dev.timerlab.concurrent;

import java.util.List;

/** The threads that run a scheduler's tasks once they are due. They end after its loop. */
interface Workers {
    /** Runs a task, or has it run. The loop's thread calls this. */
    void run(Runnable task);

    /** Interrupts the tasks that are running, and returns the one-shot tasks that were due but had not begun. */
    List<Runnable> halt();

    boolean haveEnded();

    boolean awaitEnd(long nanos) throws InterruptedException;
}
