package dev.timerlab.io;

/** Why a {@link Connection} closed. All but the first two can drop buffered output, and the peer then sees a reset. */
public enum CloseReason {
    /** {@link Connection#close} was called, and all output was sent. */
    CLOSED,
    /** The peer ended its output first; then {@link Connection#close} was called, and all output was sent. */
    PEER_CLOSED,
    /** {@link Connection#abort} was called. */
    ABORTED,
    /** {@link ConnectionLimits#idleTimeout} passed. */
    IDLE,
    /** {@link ConnectionLimits#maxBuffered} was passed. */
    OVERFLOW,
    /** Reading or writing failed, as when the peer resets the connection or there is no memory for a buffer. */
    IO_ERROR,
    /** A callback threw, which also went to the loop's error handler. */
    HANDLER_FAILED,
    /** Its loop stopped. */
    LOOP_STOPPED
}
