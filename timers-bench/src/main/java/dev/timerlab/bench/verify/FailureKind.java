package dev.timerlab.bench.verify;

/** The ways to fail. The numbers are those in {@link dev.timerlab.TimerQueue}. */
enum FailureKind {
    EARLY("breaks rule 2, never early"),
    LATE("breaks rule 3, never later than the resolution"),
    ORDER("breaks rule 4, order"),
    NEXT_POLL("breaks rule 5, the next poll time"),
    IDS("breaks rule 6, ids"),
    CALLBACKS("breaks rule 7, callbacks"),
    MEMORY("breaks rule 9, memory and payloads"),
    ANSWER("gives a wrong answer"),
    THROWS("throws"),
    SLOW("is too slow for rule 3, under which a clock jump may not walk through every tick"),
    HANGS("hangs"),
    EXHAUSTS("runs out of memory"),
    EXITS("ends the JVM"),
    /** The jar is at fault, because it lacks a class that the queue needs, or the queue refuses its settings. */
    UNLINKED("cannot be loaded");

    final String verdict;

    FailureKind(String verdict) {
        this.verdict = verdict;
    }

    /** Whether the child JVM must be replaced afterwards. */
    boolean isFatal() {
        return this == HANGS || this == EXHAUSTS || this == EXITS;
    }
}
