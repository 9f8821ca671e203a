package dev.timerlab.loop;

import java.util.concurrent.RejectedExecutionException;

/** The refusal of a loop that is at its limit of pending timers. There is room again as soon as one of them ends. */
public final class LoopFullException extends RejectedExecutionException {
    private static final long serialVersionUID = 1;

    LoopFullException(int limit) {
        super("the loop is at its limit of " + limit + " pending timers");
    }
}
