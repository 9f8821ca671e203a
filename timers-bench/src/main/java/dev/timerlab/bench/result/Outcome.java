package dev.timerlab.bench.result;

import java.util.Locale;

/** How one subject's cost stands to another's. */
public enum Outcome {
    FASTER,
    SLOWER,
    /** The two are known to be within the margin of each other. */
    EQUIVALENT,
    /** The run cannot tell. The gap may be nothing, or large. */
    UNDECIDED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
