package dev.timerlab.io;

import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.spi.AbstractInterruptibleChannel;

/**
 * Runs an action if a thread is interrupted in a native call, which an interrupt does not end. The JDK offers this only
 * to channels, by closing them, so a hook serves for one interrupt.
 */
final class InterruptHook extends AbstractInterruptibleChannel {
    private final Runnable action;

    InterruptHook(Runnable action) {
        this.action = action;
    }

    void enter() {
        begin();
    }

    void leave() {
        try {
            end(true);
        } catch (AsynchronousCloseException interrupted) {
            // The thread's flag says the same, and stays set.
        }
    }

    @Override
    protected void implCloseChannel() {
        action.run();
    }
}
