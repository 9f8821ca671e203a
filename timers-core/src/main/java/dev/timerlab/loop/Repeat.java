package dev.timerlab.loop;

import dev.timerlab.Deadlines;

/** How a periodic timer picks its next deadline. Its runs never overlap. */
public enum Repeat {
    /** A period after each run ends. */
    FIXED_DELAY,
    /** A period after each run was due, so it never drifts. The runs missed in a stall follow it at once. */
    FIXED_RATE_CATCH_UP,
    /** At a fixed rate too, but the runs whose times have passed when a run ends are left out. */
    FIXED_RATE_SKIP;

    /** Returns the deadline that follows a run which was due at {@code due} and ended at {@code now}. */
    long next(long due, long now, long period) {
        return switch (this) {
            case FIXED_DELAY -> Deadlines.after(now, period);
            case FIXED_RATE_CATCH_UP -> Deadlines.after(due, period);
            case FIXED_RATE_SKIP -> Deadlines.after(now - Long.remainderUnsigned(now - due, period), period);
        };
    }
}
