package dev.timerlab.io;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A {@link Connection}'s callbacks, which run on its loop's thread. One that throws closes the connection. */
@FunctionalInterface
public interface ConnectionHandler {
    /**
     * Comes first.
     *
     * @param connection the new connection
     */
    default void onOpen(Connection connection) {}

    /**
     * Takes input. What it leaves in the buffer is offered again: ahead of the next bytes, after {@link #onDrain}, and
     * before {@link #onEndOfInput}. So it can wait for a whole message, or stop when {@link Connection#write} returns false.
     *
     * <p>Leftover input is offered for as long as some of it is consumed, and while there is both that and buffered output,
     * {@code onEndOfInput} waits for the drain. Only a connection's own drain has this effect, so a proxy should write all of
     * its input to the other connection.
     *
     * @param connection where the bytes came from
     * @param input valid only during this call; consume by moving its position
     */
    void onRead(Connection connection, ByteBuffer input);

    /**
     * Says that output which had to be buffered has now all been sent: the time to write more.
     *
     * @param connection which has nothing buffered
     */
    default void onDrain(Connection connection) {}

    /**
     * Says that the peer will send no more, though it may still read. No {@link #onRead} follows. By default this
     * closes the connection, once its output is sent.
     *
     * @param connection which can still be written to
     */
    default void onEndOfInput(Connection connection) {
        connection.close();
    }

    /**
     * Comes last, exactly once for each {@link #onOpen}, however the connection or its loop ends. It is the only callback
     * that runs after {@link dev.timerlab.loop.TimerLoop#stopNow}. If that comes before {@code onOpen}, the socket is closed
     * and neither is called.
     *
     * @param connection which is closed
     * @param reason why
     * @param cause the exception behind {@link CloseReason#IO_ERROR} or {@link CloseReason#HANDLER_FAILED}
     */
    default void onClose(Connection connection, CloseReason reason, @Nullable Throwable cause) {}
}
