package dev.timerlab.loop;

import java.util.concurrent.RejectedExecutionException;

/** The refusal of a loop that is stopping, or of a scheduler that has been shut down. Trying again cannot help. */
public final class LoopStoppedException extends RejectedExecutionException {
    private static final long serialVersionUID = 1;

    LoopStoppedException() {
        this("the loop has been stopped");
    }

    /**
     * Creates the exception.
     *
     * @param message what has stopped
     */
    public LoopStoppedException(String message) {
        super(message);
    }
}
