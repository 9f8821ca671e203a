package dev.timerlab.io;

import java.io.IOException;

/** Serves a channel that an {@link IoLoop} watches. */
@FunctionalInterface
public interface ChannelHandler {
    /**
     * Does one bounded piece of work, on the loop's thread. It is called again for as long as the channel stays ready.
     *
     * @param watch the channel's watch
     * @param readyOps the {@link java.nio.channels.SelectionKey} operations that are both wanted and ready
     * @throws IOException which, like anything else thrown, closes the channel and goes to the loop's error handler
     */
    void onReady(Watch watch, int readyOps) throws IOException;
}
