package dev.timerlab.io;

import java.net.SocketAddress;
import java.nio.ByteBuffer;

/**
 * A buffered socket with an idle timeout. It belongs to its loop's thread: from another, go through {@code
 * loop().timers().execute}. Its methods do not call its handler while the loop runs, so a caller is never re-entered.
 */
public interface Connection {
    /**
     * Sends bytes, and copies into a buffer what the socket does not take at once. After a close it drops them.
     *
     * @param data consumed whole
     * @return true if more is welcome; false if it is closing, or if it is best to wait for {@link
     *     ConnectionHandler#onDrain}
     */
    boolean write(ByteBuffer data);

    /** Sends what is buffered, ends the output, and closes when the peer ends its own or the idle timeout passes. */
    void close();

    /** Closes at once, and drops what is buffered. */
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
