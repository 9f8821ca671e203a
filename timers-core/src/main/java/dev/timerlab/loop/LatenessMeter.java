package dev.timerlab.loop;

import dev.timerlab.Deadlines;

/** Counts the runs of a scheduler's timers, and how late they began. The queue's monitor guards it. */
final class LatenessMeter {
    long runs;
    long totalNanos;
    long maxNanos;

    void record(long latenessNanos) {
        runs++;
        totalNanos = Deadlines.after(totalNanos, latenessNanos);
        maxNanos = Math.max(maxNanos, latenessNanos);
    }
}
