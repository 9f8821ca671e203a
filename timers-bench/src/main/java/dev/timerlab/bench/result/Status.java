package dev.timerlab.bench.result;

import java.util.Locale;

/** How far a cell got. Every status but {@link #PENDING} is final. */
public enum Status {
    /** Checked, and timed in every fork. */
    OK,
    /** Not started, or short of forks. */
    PENDING,
    /** It fired wrongly, or crashed. */
    FAILED,
    /** One of its JVMs ran past the time limit. */
    TIMEOUT,
    /** One of its JVMs ran out of heap. */
    OUT_OF_MEMORY,
    /** The subject is not meant for this size. */
    SKIPPED;

    /** The spelling in files and tables, such as {@code out-of-memory}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
