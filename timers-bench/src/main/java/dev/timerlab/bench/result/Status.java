package dev.timerlab.bench.result;

import java.util.Locale;

/** How far a cell got. Every status but {@link #PENDING} is final. */
public enum Status {
    /** It passed its check, and has had every planned fork, or has stopped early because it was far behind. */
    OK,
    /** It has not started, or is short of forks. */
    PENDING,
    /** It lost a timer, fired one wrongly, or crashed. */
    FAILED,
    /** One of its JVMs ran past the time limit. */
    TIMEOUT,
    /** One of its JVMs ran out of heap. */
    OUT_OF_MEMORY,
    /** The subject is not meant for this size. */
    SKIPPED,
    /** The subject cannot run on this JDK or system. */
    UNAVAILABLE;

    /** Whether the cell ended without figures, though it should have had some. */
    public boolean isProblem() {
        return this != OK && this != PENDING && this != SKIPPED;
    }

    /** The spelling in files and tables, such as {@code out-of-memory}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
