package dev.timerlab.io;

import java.time.Duration;

/**
 * What bounds a {@link Connection}'s life and memory.
 *
 * <p>Bytes that only join the buffer are no activity. A client that stops reading therefore times out once the kernel's buffers
 * are full, which takes long if you write slowly. Conversely, a slow reader may still be emptying those buffers when the timeout
 * passes. The kernel then still delivers what it holds, unless the client sends more, which resets the connection.
 *
 * @param idleTimeout how long the connection may neither receive nor send any bytes before it is closed
 * @param highWaterMark the bytes of buffered output above which it stops reading, until all of them are sent
 * @param maxBuffered the bytes of unconsumed input, or of output already buffered at a write, above which it is closed. A
 *     single write may therefore be larger
 */
public record ConnectionLimits(Duration idleTimeout, int highWaterMark, int maxBuffered) {
    /** A minute, 64 KiB and 4 MiB. */
    public static final ConnectionLimits DEFAULT = new ConnectionLimits(Duration.ofMinutes(1), 64 << 10, 4 << 20);

    private static final int MAX_BUFFERED_LIMIT = 1 << 29;

    /**
     * Checks the limits.
     *
     * @param idleTimeout above 0; a huge one never expires
     * @param highWaterMark from 0 to {@code maxBuffered}
     * @param maxBuffered at most 512 MiB
     */
    public ConnectionLimits {
        if (idleTimeout.isNegative() || idleTimeout.isZero()) {
            throw new IllegalArgumentException("the idle timeout must be above 0: " + idleTimeout);
        }
        if (highWaterMark < 0 || highWaterMark > maxBuffered || maxBuffered > MAX_BUFFERED_LIMIT) {
            throw new IllegalArgumentException("0 <= highWaterMark <= maxBuffered <= " + MAX_BUFFERED_LIMIT
                    + " must hold, but they are " + highWaterMark + " and " + maxBuffered);
        }
    }

    /**
     * Changes the idle timeout.
     *
     * @param timeout above 0
     * @return the changed limits
     */
    public ConnectionLimits withIdleTimeout(Duration timeout) {
        return new ConnectionLimits(timeout, highWaterMark, maxBuffered);
    }

    /**
     * Changes the high-water mark.
     *
     * @param bytes from 0 to {@link #maxBuffered}
     * @return the changed limits
     */
    public ConnectionLimits withHighWaterMark(int bytes) {
        return new ConnectionLimits(idleTimeout, bytes, maxBuffered);
    }

    /**
     * Changes the limit on buffered bytes.
     *
     * @param bytes from {@link #highWaterMark} to 512 MiB
     * @return the changed limits
     */
    public ConnectionLimits withMaxBuffered(int bytes) {
        return new ConnectionLimits(idleTimeout, highWaterMark, bytes);
    }
}
