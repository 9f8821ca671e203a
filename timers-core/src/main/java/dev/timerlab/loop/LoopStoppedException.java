package dev.timerlab.loop;

import java.util.concurrent.RejectedExecutionException;

/** The refusal of a loop that is stopping. */
final class LoopStoppedException extends RejectedExecutionException {
    private static final long serialVersionUID = 1;

    LoopStoppedException() {
        super("the loop has been stopped");
    }
}
