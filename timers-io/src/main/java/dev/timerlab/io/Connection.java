package dev.timerlab.io;

import java.net.SocketAddress;
import java.nio.ByteBuffer;

/**
 * A buffered socket with an idle timeout. It belongs to its loop's thread: from another, go through {@code
 * loop().timers().execute}. Its methods never call its handler, so a callback is never re-entered. An idle connection holds no
 * buffer, so 10,000 of them fit in a heap of 32 MB.
 */
public interface Connection {
    /**
     * Sends bytes, and copies into a buffer what the socket does not take at once. After a close it drops them.
     *
     * @param data consumed whole
     * @return true if the caller may write more; false if it should wait for {@link ConnectionHandler#onDrain}, or if the
     *     connection is closing
     */
    boolean write(ByteBuffer data);

    /**
     * Writes as {@link #write} does, but does not count as activity, so a peer that stays silent still times out.
     *
     * @param data consumed whole
     * @return as for {@link #write}
     */
    boolean writeHeartbeat(ByteBuffer data);

    /**
     * Sends what is buffered, ends the output, and closes when the peer ends its own or the idle timeout passes. Input is
     * discarded meanwhile, and does not postpone the timeout.
     */
    void close();

    /** Closes at once. If that drops buffered output, the peer sees a reset. */
    void abort();

    /**
     * Counts the output that the socket has yet to take.
     *
     * @return bytes
     */
    int buffered();

    /**
     * Gives the loop, to any thread.
     *
     * @return the loop that serves this connection
     */
    IoLoop loop();

    /**
     * Gives the peer's address, to any thread, even after the close.
     *
     * @return the address
     */
    SocketAddress remoteAddress();
}
