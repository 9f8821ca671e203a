package dev.timerlab.bench;

/** Where a subject comes from. */
public enum Role {
    /** One of the library's queues. */
    LIBRARY,
    /** A user's queue, from a jar. */
    PLUGIN,
    /** Netty's, Agrona's or the JDK's. */
    PEER,
    /** A naive container, for scale. */
    BASELINE,
    /** Keeps no timers: the harness's own cost. It is shown, but never ranked or subtracted. */
    HARNESS
}
