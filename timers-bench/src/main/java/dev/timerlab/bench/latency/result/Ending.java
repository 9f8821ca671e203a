package dev.timerlab.bench.latency.result;

import java.util.Locale;

/** How a fork ended, or how far a cell got. */
public enum Ending {
    OK,
    /** Of a cell only: it is short of forks. */
    PENDING,
    /** The subject cannot run on this JDK or system. */
    UNAVAILABLE,
    /** It lost a timer, fired one wrongly, or crashed. */
    FAILED,
    TIMEOUT,
    OUT_OF_MEMORY;

    /** The spelling in files and tables, such as {@code out-of-memory}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
