package dev.timerlab.bench.verify;

/** The ways to fail. The numbers are those in {@link dev.timerlab.TimerQueue}. */
enum Rule {
    EARLY("breaks rule 2, never early"),
    LATE("breaks rule 3, never later than the resolution"),
    ORDER("breaks rule 4, order"),
    NEXT_POLL("breaks rule 5, the next poll time"),
    IDS("breaks rule 6, ids"),
    CALLBACKS("breaks rule 7, callbacks"),
    MEMORY("breaks rule 9, memory and payloads"),
    ANSWER("gives a wrong answer"),
    THROWS("throws"),
    SLOW("is too slow for rule 3, by which a clock jump does not cost by the tick"),
    HANGS("hangs"),
    EXHAUSTS("runs out of memory"),
    EXITS("ends the JVM"),
    /** Not the queue's fault but the jar's. */
    UNLINKED("cannot be loaded");

    final String verdict;

    Rule(String verdict) {
        this.verdict = verdict;
    }

    /** Whether the child JVM is of no use afterwards. */
    boolean isFatal() {
        return this == HANGS || this == EXHAUSTS || this == EXITS;
    }
}
