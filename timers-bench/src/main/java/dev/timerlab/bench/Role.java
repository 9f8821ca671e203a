package dev.timerlab.bench;

/** Where a subject comes from. Reports list subjects in this order. */
public enum Role {
    /** A user's queue, from a jar. */
    PLUGIN,
    /** One of the library's queues. */
    LIBRARY,
    /** Netty's, Agrona's or the JDK's. */
    PEER,
    /** A naive container, for scale. */
    BASELINE,
    /** Keeps no timers: the harness's own cost. It is shown, but never ranked or subtracted. */
    HARNESS
}
