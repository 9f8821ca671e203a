package dev.timerlab.bench.latency.result;

import java.util.Locale;

/** A number that a fork can give. None is negative. */
public enum Metric {
    /** The timers, requests or schedule-and-cancel pairs that were measured. */
    SAMPLES,
    /** The median of lateness, or of the round trip. */
    P50_NS,
    P90_NS,
    P99_NS,
    P999_NS,
    MAX_NS,
    /** The share of timers that fired before their time. */
    EARLY_SHARE,
    PAIRS_PER_S,
    /** From the last call until the timer had applied them all. */
    BACKLOG_NS,
    /** Cancelled timeouts that the timer still held at the end. */
    HOARDED,
    COLLECTIONS,
    /** The share of the time that the collector's pauses took. */
    GC_SHARE,
    /** Cores kept busy by the whole process, the load included. */
    PROCESS_CPU,
    /** Cores kept busy by the threads that the subject started. */
    TIMER_CPU,
    PROCESS_WAKEUPS_PER_S,
    TIMER_WAKEUPS_PER_S;

    /** Its name in the CSV. */
    public String column() {
        return name().toLowerCase(Locale.ROOT);
    }
}
