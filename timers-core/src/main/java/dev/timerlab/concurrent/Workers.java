package dev.timerlab.concurrent;

import java.util.List;

/** Runs a scheduler's tasks once they are due. The defaults are for workers with no thread of their own. */
interface Workers {
    /** Runs a task, or has it run. The loop's thread calls this. */
    void run(Runnable task);

    /** Interrupts the tasks that are running, and returns the one-shot tasks that were due but had not begun. */
    List<Runnable> halt();

    /** Says that no more tasks will come. */
    default void finish() {}

    default boolean haveEnded() {
        return true;
    }

    default boolean awaitEnd(long nanos) throws InterruptedException {
        return true;
    }
}
