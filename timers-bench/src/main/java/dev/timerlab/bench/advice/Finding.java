package dev.timerlab.bench.advice;

import java.util.Locale;

/**
 * Something that is wrong with a service, or with the way that it is used.
 *
 * @param text a short paragraph that says what is wrong and what to do
 */
record Finding(Kind kind, String text) {
    /** The kinds, with the most serious first. */
    enum Kind {
        LATE,
        PERIODIC_DIED,
        LEAK,
        CANCELLED_PILE_UP,
        SLOW_CANCEL,
        COARSE_TICK,
        MANY_SERVICES,
        INCOMPLETE;

        /** Its spelling in JSON. */
        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
