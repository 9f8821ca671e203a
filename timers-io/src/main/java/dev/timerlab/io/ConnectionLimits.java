package dev.timerlab.io;

import java.time.Duration;

/**
 * What bounds a {@link Connection}'s life and memory.
 *
 * @param idleTimeout closes it once the peer has for this long neither sent anything nor taken any buffered output
 * @param highWaterMark the bytes of buffered output above which it stops reading, until all of it is sent
 * @param maxBuffered closes it on a write that finds more bytes than this buffered, or with more left unconsumed
 */
public record ConnectionLimits(Duration idleTimeout, int highWaterMark, int maxBuffered) {
    /** A minute, 64 KiB and 4 MiB. */
    public static final ConnectionLimits DEFAULT = new ConnectionLimits(Duration.ofMinutes(1), 64 << 10, 4 << 20);

    private static final int MOST_BUFFERED = 1 << 29;

    /**
     * Checks the limits.
     *
     * @param idleTimeout above 0; a huge one never comes
     * @param highWaterMark from 0 to {@code maxBuffered}
     * @param maxBuffered at most 512 MiB
     */
    public ConnectionLimits {
        if (idleTimeout.isNegative() || idleTimeout.isZero()) {
            throw new IllegalArgumentException("the idle timeout must be above 0: " + idleTimeout);
        }
        if (highWaterMark < 0 || highWaterMark > maxBuffered || maxBuffered > MOST_BUFFERED) {
            throw new IllegalArgumentException("0 <= highWaterMark <= maxBuffered <= " + MOST_BUFFERED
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
}
